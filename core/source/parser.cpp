#include "core/source/parser.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/source/claim_parser.h"
#include "core/source/class_parser.h"
#include "core/source/function_parser.h"
#include "core/source/options.h"

namespace spillway::source {
namespace {

constexpr std::string_view kItems = "func, class, test, expect or options";

bool parseSetting(Reader& reader, Program& program) {
  const std::optional<Span> key = reader.expectName("an option, such as opt=1");
  if (!key) return false;
  const Result<const OptionInfo*> option = optionNamed(reader.textOf(*key));
  if (!option) return reader.fail(*key, option.error());
  if (!reader.expect("=", "and a value after the option")) return false;
  if (!reader.at(TokenKind::Name) && !reader.at(TokenKind::Number)) return reader.unexpected("the option's value");
  const Span value = reader.take();
  program.settings.push_back({*key, value});
  const std::optional<Failure> failure = setOption(program.options, **option, reader.textOf(value));
  return !failure || reader.fail(value, failure->message);
}

bool parseOptions(Reader& reader, Program& program) {
  while (!reader.atLineEnd()) {
    if (!parseSetting(reader, program)) return false;
    reader.accept(",");
  }
  return true;
}

void skipPastClosingBrace(Reader& reader) {
  while (!reader.at(TokenKind::End) && !reader.accept("}")) reader.take();
}

bool atMistypedFunc(const Reader& reader) {
  const bool hasTwoNames = reader.at(TokenKind::Name) && reader.following().kind == TokenKind::Name;
  return hasTwoNames && !findWord(reader.text(), kItemKeywords) && reader.lineEndsWith("{");
}

// Whatever is in its braces would otherwise be an error a line.
bool rejectItem(Reader& reader) {
  const bool isStatement = opNamed(reader.text()) || reader.followedBy("=") || reader.followedBy(":");
  Suggestion suggestion(reader.text());
  for (const std::string_view keyword : kItemKeywords) suggestion.consider(keyword);
  reader.unexpected(kItems, isStatement ? "instructions go inside a function: func main() { ... }" : suggestion.hint());
  while (!reader.atLineEnd() && !reader.at("{")) reader.take();
  if (reader.at("{")) skipPastClosingBrace(reader);
  return false;
}

bool parseItem(Reader& reader, Program& program) {
  if (reader.acceptWord("options")) return parseOptions(reader, program);
  if (reader.atWord("test")) return parseTest(reader, program);
  if (reader.atWord("expect")) return parseExpectation(reader, program);
  return rejectItem(reader);
}

}  // namespace

Program parse(std::string_view text, Diagnostics& diagnostics) {
  Program program = {text};
  if (text.size() > limits::kSourceBytes) {
    diagnostics.error(
        {}, fmt::format("the source is larger than the limit of {} MiB", limits::kSourceBytes / limits::kMebibyte));
    return program;
  }
  Reader reader(text, program.classes, diagnostics);
  while (reader.hasMore()) {
    if (reader.atLineEnd()) {
      reader.take();
    } else if (reader.acceptWord("func")) {
      program.functions.add(parseFunction(reader));
    } else if (reader.acceptWord("class")) {
      if (!parseClass(reader, program.classes) && !findWord(reader.text(), kItemKeywords)) reader.skipLine();
    } else if (atMistypedFunc(reader)) {
      reader.unexpected(kItems, "did you mean 'func'?");
      reader.take();
      program.functions.add(parseFunction(reader));
    } else {
      if (parseItem(reader, program) && !reader.atLineEnd()) reader.unexpected("the end of the line");
      reader.skipLine();
    }
  }
  return program;
}

}  // namespace spillway::source
