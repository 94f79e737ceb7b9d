#include "core/front/sir/parser.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/sir/claim_parser.h"
#include "core/front/sir/class_parser.h"
#include "core/front/sir/data_parser.h"
#include "core/front/sir/extern_parser.h"
#include "core/front/sir/function_parser.h"
#include "core/front/sir/pasted_text.h"
#include "core/front/sir/shape_parser.h"
#include "core/front/sir/synonyms.h"
#include "core/program/options.h"

namespace spillway::sir {
namespace {

constexpr std::string_view kItems = "func, class, struct, data, const, test, expect or options";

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
  return hasTwoNames && !findWord(reader.text(), kItemKeywords) && reader.lineEndsWith("{");
}

void skipToNextItem(Reader& reader) {
  reader.skipLine();
  while (!reader.at(TokenKind::End) && !findWord(reader.textOf(reader.following().span), kItemKeywords)) {
    reader.take();
    reader.skipLine();
  }
}

// The instructions that follow are out of place for the same reason.
bool rejectLooseStatements(Reader& reader) {
  reader.unexpected(kItems, "instructions go inside a function: func main() { ... }");
  skipToNextItem(reader);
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

bool atStruct(const Reader& reader) { return reader.atWord("struct") && reader.following().kind == TokenKind::Name; }

/// What comes before a struct may use it, so they are all read first. Gives the number of errors.
size_t parseStructs(Tree& tree, Diagnostics& diagnostics) {
  constexpr std::string_view kKeyword = "struct";
  const auto isSame = [](char written, char wanted) { return asciiLower(written) == wanted; };
  if (std::search(tree.text.begin(), tree.text.end(), kKeyword.begin(), kKeyword.end(), isSame) == tree.text.end())
    return 0;
  Reader reader(tree.text, tree.classes, tree.shapes, diagnostics);
  for (reader.skipLineEnds(); reader.hasMore(); reader.skipLineEnds()) {
    if (atStruct(reader)) {
      const Span keyword = reader.token().span;
      parseStruct(reader);
      tree.structSpans.push_back(keyword.through(reader.lastTaken()));
    } else {
      reader.skipLine();
    }
  }
  return reader.errorCount();
}

void skipStruct(Reader& reader, const std::vector<Span>& declarations) {
  const Span keyword = reader.token().span;
  const auto startsEarlier = [&](Span each) { return each.offset < keyword.offset; };
  const auto read = std::partition_point(declarations.begin(), declarations.end(), startsEarlier);
  if (read == declarations.end() || read->offset != keyword.offset) {
    reader.fail(keyword, "a struct starts on a line of its own");
    return reader.skipLine();
  }
  while (!reader.at(TokenKind::End) && reader.token().span.offset < read->end()) reader.take();
}

bool parseDataItem(Reader& reader, Tree& tree) {
  if (parseData(reader, tree)) return true;
  skipToNextItem(reader);
  return false;
}

bool parseItem(Reader& reader, Tree& tree) {
  if (reader.atWord("data") || reader.atWord("const")) return parseDataItem(reader, tree);
  if (reader.acceptWord("extern")) return parseExtern(reader, tree);
  if (reader.acceptWord("options")) return parseOptions(reader, tree);
  if (reader.atWord("test")) return parseTest(reader, tree.claims);
  if (reader.atWord("expect")) return parseExpectation(reader, tree.claims);
  if (reader.atWord("exercise")) return parseExercise(reader, tree.claims);
  return rejectItem(reader);
}

bool atClaimOrOptions(const Reader& reader) {
  return reader.atWord("options") || reader.atWord("test") || reader.atWord("expect") || reader.atWord("exercise");
}

void parseLine(Reader& reader, Tree& tree) {
  if (parseItem(reader, tree) && !reader.atLineEnd()) reader.unexpected("the end of the line");
  reader.skipLine();
}

void rejectComment(Reader& reader) {
  Suggestion suggestion(reader.text());
  for (const std::string_view keyword : {"test", "expect", "options", "exercise", "func"}) suggestion.consider(keyword);
  const std::string hint = reader.followedBy(":") ? "a lesson's note has ';;' after the mark" : suggestion.hint();
  reader.unexpected("test, expect, options or func", hint.empty() ? "a plain comment has no ':' after its mark" : hint);
}

void parseClaims(Reader& reader, Tree& tree) {
  for (reader.skipLineEnds(); reader.hasMore(); reader.skipLineEnds()) {
    if (atClaimOrOptions(reader)) {
      parseLine(reader, tree);
      continue;
    }
    if (!reader.atWord("func") && !reader.atWord("struct")) rejectComment(reader);
    reader.skipLine();
  }
}

void parseItems(Reader& reader, Tree& tree, Items items) {
  while (reader.hasMore()) {
    if (reader.atLineEnd()) {
      reader.take();
    } else if (reader.acceptWord("func")) {
      tree.functions.add(parseFunction(reader));
    } else if (reader.acceptWord("class")) {
      if (!parseClass(reader, tree.classes) && !findWord(reader.text(), kItemKeywords)) reader.skipLine();
    } else if (atStruct(reader)) {
      skipStruct(reader, tree.structSpans);
    } else if (items == Items::Code && atClaimOrOptions(reader)) {
      reader.skipLine();
    } else if (atMistypedFunc(reader)) {
      reader.unexpected(kItems, "did you mean 'func'?");
      reader.take();
      tree.functions.add(parseFunction(reader));
    } else {
      parseLine(reader, tree);
    }
  }
}

}  // namespace

Tree parse(std::string_view text, Diagnostics& diagnostics, Items items) {
  Tree tree = {text};
  if (items == Items::Claims) {
    Reader reader(text, tree.classes, tree.shapes, diagnostics);
    parseClaims(reader, tree);
    return tree;
  }
  const size_t errorsInStructs = parseStructs(tree, diagnostics);
  Reader reader(text, tree.classes, tree.shapes, diagnostics);
  parseItems(reader, tree, items);
  const size_t errorCount = errorsInStructs + reader.errorCount();
  if (errorCount == 0) return tree;
  std::optional<Mistake> cause = findWrapping(text);
  if (!cause && errorCount > 1) cause = findOtherLanguage(text);
  if (!cause) return tree;
  // All else that was said, and that the checker would say of the remains, only follows from it.
  diagnostics = Diagnostics();
  cause->reportTo(diagnostics);
  return {text};
}

}  // namespace spillway::sir
