#include "web/levels/levels.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/front/compile.h"
#include "core/program/options.h"

namespace spillway::web {
namespace {

std::shared_ptr<const front::CompiledSource> compileFor(size_t level,
                                                        const std::shared_ptr<const front::CompiledSource>& original) {
  if (static_cast<size_t>(original->options().cpu) == level) return original;
  return front::compile(original->sources(),
                        {.overrides = {*program::parseOverride(fmt::format("cpu={}", Levels::kNames[level]))}});
}

Levels::Level levelOf(const front::CompiledSource& compilation, FunctionId function, decode::Syntax syntax) {
  if (compilation.ok()) return {inspect::reportOn(compilation, function, syntax)};
  const Diagnostic& error = compilation.firstError();
  // Its hint is to set the level in the text, which is no help where another is put in that one's place.
  return {.refusal =
              fmt::format("Line {}: {}.", error.line.number(), error.message.substr(0, error.message.find(';')))};
}

}  // namespace

std::string Levels::Level::size() const {
  if (!function) return "";
  return fmt::format("{}, {} B", counted(function->instructions.size(), "instruction"), function->code.size());
}

const std::array<Levels::Level, Levels::kNames.size()>& Levels::of(
    const std::shared_ptr<const front::CompiledSource>& compilation, FunctionId function, decode::Syntax syntax) {
  if (std::exchange(syntax_, syntax) != syntax) function_ = kNo<FunctionId>;
  if (std::exchange(original_, compilation) != compilation) {
    for (size_t level = 0; level < kNames.size(); ++level) compilations_[level] = compileFor(level, compilation);
    function_ = kNo<FunctionId>;
  }
  if (std::exchange(function_, function) != function) {
    for (size_t level = 0; level < kNames.size(); ++level)
      levels_[level] = levelOf(*compilations_[level], function, syntax);
  }
  return levels_;
}

bool usesTypeThat(bool (*holds)(Type), const program::Program& program) {
  for (const program::Function& function : program.functions) {
    for (const program::Variable& variable : function.variables) {
      if (holds(variable.type)) return true;
    }
  }
  return false;
}

}  // namespace spillway::web
