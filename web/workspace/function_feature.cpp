#include "web/workspace/function_feature.h"

#include <fmt/format.h>

#include "web/workspace/workspace.h"

namespace spillway::web {

bool FunctionFeature::hasFunction() const { return !workspace().document().listing().empty(); }

bool FunctionFeature::isStale() const { return workspace().document().hasErrors(); }

FunctionId FunctionFeature::functionId() const { return workspace().attention().function(); }

const inspect::FunctionReport& FunctionFeature::function() const {
  return workspace().document().listing()[functionId()];
}

FunctionKey FunctionFeature::functionKey() const { return {workspace().document().listed(), functionId()}; }

std::string FunctionFeature::whyNotCompiled(std::string_view invitation, std::string_view lack) const {
  if (!hasFunction()) return std::string(invitation);
  const Compilation& compilation = *workspace().document().listed();
  if (!compilation.isAssembly(functionId())) return "";
  return fmt::format("{} is written in assembly, so {}", compilation.nameOf(functionId()), lack);
}

void FunctionFeature::introduce(Sheet& sheet, std::string_view remark) const {
  if (isStale()) sheet.text("This is from before the error.", {.tone = Tone::Warning});
  sheet.text(asCode(function().name) + ": " + remark + ".");
}

Phrase FunctionFeature::selector(const Sheet& sheet, std::string_view id, std::string_view words,
                                 const Subject& subject) {
  if (sheet.pressed() == id) workspace().select(subject);
  return action(id, words);
}

}  // namespace spillway::web
