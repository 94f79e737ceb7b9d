#include "core/front/sir/parser.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/words.h"
#include "core/front/sir/claim_parser.h"
#include "core/front/sir/class_parser.h"
#include "core/front/sir/function_parser.h"
#include "core/front/sir/pasted_text.h"
#include "core/front/sir/synonyms.h"
#include "core/program/options.h"

namespace spillway::sir {
namespace {

constexpr std::string_view kItems = "func, class, test, expect or options";

// A comma may also come before the next option.
Span takeListOfWords(Reader& reader) {
  Span list = reader.take();
  while (reader.at(",") && reader.following().kind == TokenKind::Name &&
         !program::optionNamed(reader.textOf(reader.following().span))) {
    reader.take();
    list = list.through(reader.take());
  }
  return list;
}

bool parseSetting(Reader& reader, Tree& tree) {
  const std::optional<Span> key = reader.expectName("an option, such as opt=1");
  if (!key) return false;
  const Result<const program::OptionInfo*> option = program::optionNamed(reader.textOf(*key));
  if (!option) return reader.fail(*key, option.error());
  if (!reader.expect("=", "and a value after the option")) return false;
  if (!reader.at(TokenKind::Name) && !reader.at(TokenKind::Number)) return reader.unexpected("the option's value");
  const Span value = (*option)->isList ? takeListOfWords(reader) : reader.take();
  tree.settings.push_back({*key, value});
  // A second list adds to the first.
  const std::string earlier = (*option)->isList ? (*option)->textIn(tree.options) + ',' : "";
  const std::optional<Failure> failure = setOption(tree.options, **option, earlier + std::string(reader.textOf(value)));
  return !failure || reader.fail(value, failure->message);
}

bool parseOptions(Reader& reader, Tree& tree) {
  while (!reader.atLineEnd()) {
    if (!parseSetting(reader, tree)) return false;
    reader.accept(",");
  }
  return true;
}

void skipPastClosingBrace(Reader& reader) {
  while (!reader.at(TokenKind::End) && !reader.accept("}")) reader.take();
}

bool atMistypedFunc(const Reader& reader) {
  const bool hasTwoNames = reader.at(TokenKind::Name) && reader.following().kind == TokenKind::Name;
  const bool isOtherItem = findWord(reader.text(), kItemKeywords) || reader.atWord("struct");
  return hasTwoNames && !isOtherItem && reader.lineEndsWith("{");
}

// The instructions that follow are out of place for the same reason.
bool rejectLooseStatements(Reader& reader) {
  reader.unexpected(kItems, "instructions go inside a function: func main() { ... }");
  reader.skipLine();
  while (!reader.at(TokenKind::End) && !findWord(reader.textOf(reader.following().span), kItemKeywords)) {
    reader.take();
    reader.skipLine();
  }
  return false;
}

// Whatever is in its braces would otherwise be an error a line.
bool rejectItem(Reader& reader) {
  if (opNamed(reader.text()) || reader.followedBy("=") || reader.followedBy(":")) return rejectLooseStatements(reader);
  Suggestion suggestion(reader.text());
  for (const std::string_view keyword : kItemKeywords) suggestion.consider(keyword);
  const std::string advice = hintForForeignItem(reader.text());
  reader.unexpected(kItems, advice.empty() ? suggestion.hint() : advice);
  while (!reader.atLineEnd() && !reader.at("{")) reader.take();
  if (reader.at("{")) skipPastClosingBrace(reader);
  return false;
}

bool parseItem(Reader& reader, Tree& tree) {
  if (reader.acceptWord("options")) return parseOptions(reader, tree);
  if (reader.atWord("test")) return parseTest(reader, tree.claims);
  if (reader.atWord("expect")) return parseExpectation(reader, tree.claims);
  if (reader.atWord("exercise")) return parseExercise(reader, tree.claims);
  return rejectItem(reader);
}

bool atClaimOrOptions(const Reader& reader) {
  return reader.atWord("options") || reader.atWord("test") || reader.atWord("expect") || reader.atWord("exercise");
}

void parseItems(Reader& reader, Tree& tree, Items items) {
  while (reader.hasMore()) {
    if (reader.atLineEnd()) {
      reader.take();
    } else if (reader.acceptWord("func")) {
      tree.functions.add(parseFunction(reader));
    } else if (reader.acceptWord("class")) {
      if (!parseClass(reader, tree.classes) && !findWord(reader.text(), kItemKeywords)) reader.skipLine();
    } else if (items == Items::Code && atClaimOrOptions(reader)) {
      reader.skipLine();
    } else if (atMistypedFunc(reader)) {
      reader.unexpected(kItems, "did you mean 'func'?");
      reader.take();
      tree.functions.add(parseFunction(reader));
    } else {
      if (parseItem(reader, tree) && !reader.atLineEnd()) reader.unexpected("the end of the line");
      reader.skipLine();
    }
  }
}

}  // namespace

Tree parse(std::string_view text, Diagnostics& diagnostics, Items items) {
  Tree tree = {text};
  if (text.size() > limits::kSourceBytes) {
    diagnostics.error(
        {}, fmt::format("the source is larger than the limit of {} MiB", limits::kSourceBytes / limits::kMebibyte));
    return tree;
  }
  Reader reader(text, tree.classes, diagnostics);
  parseItems(reader, tree, items);
  if (reader.errorCount() == 0) return tree;
  std::optional<Mistake> cause = findWrapping(text);
  if (!cause && reader.errorCount() > 1) cause = findOtherLanguage(text);
  if (!cause) return tree;
  // All else that was said, and that the checker would say of the remains, only follows from it.
  diagnostics = Diagnostics();
  cause->reportTo(diagnostics);
  return {text};
}

}  // namespace spillway::sir
