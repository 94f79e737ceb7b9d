#include "web/document/dialects.h"

#include <utility>

#include "core/front/bril/json.h"
#include "web/document/file_names.h"

namespace spillway::web {

Habits habitsOf(Language language) {
  if (language == Language::Sir) return {};
  Habits habits{.commentMarks = {infoOf(language).comment}, .claimMark = infoOf(language).claimMark};
  if (isAssembly(language)) {
    habits.indent = "    ";
    habits.followsText = true;
  }
  return habits;
}

std::string readableText(std::string_view text, Language language) {
  std::optional<std::string> converted = language == Language::Bril ? bril::textOfJson(text) : std::nullopt;
  return converted ? std::move(*converted) : std::string(text);
}

void makeReadable(SourceFile& file) {
  std::string readable = readableText(file.text, file.language);
  if (readable == file.text) return;
  file.text = std::move(readable);
  file.name = stemOf(file.name);
}

std::optional<decode::Syntax> syntaxWrittenIn(const Sources& sources) {
  for (const SourceFile& file : sources) {
    if (isAssembly(file.language)) return file.language == Language::Gas ? decode::Syntax::Att : decode::Syntax::Intel;
  }
  return std::nullopt;
}

}  // namespace spillway::web
