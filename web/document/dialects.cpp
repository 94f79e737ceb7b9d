#include "web/document/dialects.h"

#include <utility>
#include <vector>

#include "core/front/assembly/recognition.h"
#include "core/front/bril/json.h"
#include "core/front/languages.h"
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

// A letter that is typed there becomes part of the last token, whose role tells.
bool endsInProse(std::string_view line, Language language) {
  const std::vector<front::ColouredToken> tokens = front::colourLine(std::string(line) + 'x', language);
  if (tokens.empty()) return false;
  const std::string_view last = line.substr(tokens.back().span.offset);
  return tokens.back().role == front::Role::Comment || last.find_first_of("\"'`") == 0;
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
    if (!isAssembly(file.language)) continue;
    const bool isAtt = file.language == Language::Gas && assembly::syntaxOfGnu(file.text) == assembly::Syntax::Att;
    return isAtt ? decode::Syntax::Att : decode::Syntax::Intel;
  }
  return std::nullopt;
}

}  // namespace spillway::web
