#include "core/front/sir/claim_parser.h"

#include <array>
#include <charconv>
#include <cmath>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/sir/claim_literals.h"
#include "core/ir/literal.h"

namespace spillway::sir {
namespace {

using claims::Bound;
using claims::Claim;
using claims::kMetricNames;
using claims::kRelationNames;
using claims::StatedExpectation;
using claims::StatedTest;

bool parseOpening(Reader& reader, Claim& claim) {
  claim.line = reader.line().number;
  claim.span = reader.take();
  if (reader.at(TokenKind::String)) {
    std::optional<std::string> name = reader.expectString("a name");
    if (!name) return false;
    claim.title = std::move(*name);
  }
  const std::optional<Span> function = reader.expectName("the name of a function");
  claim.functionSpan = function.value_or(Span{});
  return function.has_value();
}

bool parseNamedInClaim(Reader& reader, std::string_view what, claims::Name& name) {
  const std::optional<Span> span = reader.expectName(what);
  if (span) name = {std::string(reader.textOf(*span)), *span};
  return span.has_value();
}

bool parseNamesInClaim(Reader& reader, std::string_view what, std::vector<claims::Name>& names) {
  do {
    claims::Name name;
    if (!parseNamedInClaim(reader, what, name)) return false;
    names.push_back(std::move(name));
  } while (reader.accept(","));
  return true;
}

bool parsePoints(Reader& reader, Claim& claim) {
  constexpr uint64_t kMostPoints = 10'000;
  const std::optional<uint64_t> points = numberIn(reader.text());
  if (!points || *points > kMostPoints) return reader.unexpected(fmt::format("a whole number up to {}", kMostPoints));
  claim.points = static_cast<uint32_t>(*points);
  reader.take();
  return true;
}

bool atClosing(const Reader& reader) { return reader.atLineEnd() || findWord(reader.text(), kClosingWords); }

bool parseClosingClause(Reader& reader, Claim& claim) {
  if (reader.acceptWord("points")) return parsePoints(reader, claim);
  if (reader.acceptWord("hidden")) {
    claim.isHidden = true;
    return true;
  }
  reader.take();
  claim.knownFault = reader.expectString("the reason");
  return claim.knownFault.has_value();
}

bool parseClosing(Reader& reader, Claim& claim) {
  claim.span = claim.span.through(reader.lastTaken());
  claim.text = reader.textOf(claim.span);
  claim.functionName = reader.textOf(claim.functionSpan);
  claim.title = printable(claim.title.empty() ? reader.textOf(claim.functionSpan.through(claim.span)) : claim.title);
  std::array<bool, kClosingWords.size()> isSaid{};
  while (const std::optional<size_t> word = findWord(reader.text(), kClosingWords)) {
    if (std::exchange(isSaid[*word], true))
      return reader.fail(reader.token().span, "this claim already says " + inQuotes(kClosingWords[*word]));
    if (!parseClosingClause(reader, claim)) return false;
  }
  if (reader.atLineEnd()) return true;
  Suggestion suggestion(reader.text());
  for (const std::string_view word : kClosingWords) suggestion.consider(word);
  return reader.unexpected("the end of the line", suggestion.hint());
}

template <class Enum>
std::optional<Enum> expectOneOf(Reader& reader, std::string_view what, std::span<const std::string_view> names) {
  const std::optional<size_t> index = findWord(reader.text(), names);
  if (!index) {
    reader.unexpected(what, hintAmong(reader.text(), names));
    return std::nullopt;
  }
  reader.take();
  return static_cast<Enum>(*index);
}

bool parseBound(Reader& reader, Bound& bound) {
  // One sign is a single edit from most others, so the nearest is no guide.
  const std::optional<size_t> relation = findWord(reader.text(), kRelationNames);
  if (!relation) return reader.unexpected("a comparison", "write " + listOfChoices(kRelationNames));
  reader.take();
  if (!reader.at(TokenKind::Number)) return reader.unexpected("a number");
  const Result<uint64_t> value = parseLiteral(reader.text(), Type::I64);
  if (!value) return reader.fail(reader.token().span, value.error());
  reader.take();
  bound = {static_cast<claims::Relation>(*relation), static_cast<int64_t>(*value)};
  return true;
}

bool parseWorkBound(Reader& reader, StatedTest& test) {
  if (reader.acceptWord("steps")) return parseBound(reader, test.steps.emplace_back());
  std::vector<std::string_view> names(kCounterNames.begin(), kCounterNames.end());
  names.emplace_back("steps");
  const std::optional<Counter> counter = expectOneOf<Counter>(reader, "a counter", names);
  return counter && parseBound(reader, test.counters.emplace_back(claims::CounterBound{*counter, {}}).bound);
}

bool parseWorkBounds(Reader& reader, StatedTest& test) {
  do {
    if (!parseWorkBound(reader, test)) return false;
  } while (reader.accept(","));
  return true;
}

bool parseTolerance(Reader& reader, StatedTest& test) {
  if (!test.result && !test.model)
    return reader.fail(reader.lastTaken(), "'within' follows a result or a model", "write == 1.414 within 1e-3");
  if (!reader.at(TokenKind::Number)) return reader.unexpected("a tolerance, such as 1e-8");
  const Result<uint64_t> bits = parseLiteral(reader.text(), Type::F64);
  if (!bits) return reader.fail(reader.token().span, bits.error());
  test.tolerance = bitCast<double>(*bits);
  if (!std::isfinite(*test.tolerance) || *test.tolerance < 0)
    return reader.fail(reader.token().span, "a tolerance is finite, and not negative");
  reader.take();
  return true;
}

bool parseEnding(Reader& reader, StatedTest& test) {
  if (test.result || test.trap || test.model)
    return reader.fail(reader.token().span, "a test names one ending: a result, a trap or a model");
  if (reader.accept("==")) return parseClaimedLiteral(reader, test.result.emplace());
  if (reader.acceptWord("like")) return parseNamedInClaim(reader, "the name of a function", test.model.emplace());
  reader.take();
  test.trap = expectOneOf<Trap>(reader, "the name of a trap", kTrapNames);
  return test.trap.has_value();
}

bool parseClause(Reader& reader, StatedTest& test) {
  if (reader.at("==") || reader.atWord("traps") || reader.atWord("like")) return parseEnding(reader, test);
  if (!test.output && reader.acceptWord("prints")) {
    test.output = reader.expectString("the output");
    return test.output.has_value();
  }
  if (!test.input && reader.acceptWord("reads")) {
    test.input = reader.expectString("the input");
    return test.input.has_value();
  }
  if (!test.tolerance && reader.acceptWord("within")) return parseTolerance(reader, test);
  if (reader.acceptWord("with")) return parseWorkBounds(reader, test);
  Suggestion suggestion(reader.text());
  for (const std::string_view word : kTestWords) suggestion.consider(word);
  for (const std::string_view word : kClosingWords) suggestion.consider(word);
  return reader.unexpected("==, traps, like, reads, prints, with or the end of the line",
                           reader.at("=") ? "did you mean '=='?" : suggestion.hint());
}

bool checkOpenValues(Reader& reader, const StatedTest& test) {
  if (const std::optional<Span> open = test.result ? test.result->findOpenValue() : std::nullopt)
    return reader.fail(*open, "a result is one value", "'within' gives it a tolerance");
  if (test.model) return true;
  for (const claims::Literal& argument : test.arguments) {
    if (const std::optional<Span> open = argument.findOpenValue())
      return reader.fail(*open, "random arguments need a function to compare with", "write test f(any) like model");
  }
  return true;
}

bool parseBytePattern(Reader& reader, StatedExpectation& expectation) {
  std::string_view rest = expectation.sought;
  while (!rest.empty()) {
    if (rest.front() == ' ' || rest.front() == '\t' || rest.starts_with("\xc2\xa0")) {
      rest.remove_prefix(rest.front() == '\xc2' ? 2 : 1);
      continue;
    }
    const std::string_view pair = rest.substr(0, 2);
    uint8_t byte = 0;
    const bool isByte = std::from_chars(pair.data(), pair.data() + pair.size(), byte, 16).ptr - pair.data() == 2;
    if (!isByte && pair != "??") {
      return reader.fail(reader.lastTaken(), inQuotes(pair) + " is not a byte",
                         "expected two hexadecimal digits or ??");
    }
    expectation.bytes.push_back(isByte ? std::optional(byte) : std::nullopt);
    rest.remove_prefix(2);
  }
  return !expectation.bytes.empty() || reader.fail(reader.lastTaken(), "expected at least one byte");
}

bool parseSought(Reader& reader, StatedExpectation& expectation) {
  std::optional<std::string> text = reader.expectString("what to look for");
  if (!text) return false;
  expectation.sought = std::move(*text);
  expectation.soughtSpan = reader.lastTaken();
  return true;
}

// Its backslashes are the pattern's own.
bool parseSoughtPattern(Reader& reader, StatedExpectation& expectation) {
  if (!reader.at(TokenKind::String)) return reader.unexpected("a pattern in double quotes");
  expectation.sought = reader.text().substr(1, reader.text().size() - 2);
  expectation.soughtSpan = reader.take();
  return true;
}

bool parseCount(Reader& reader, StatedExpectation& expectation) {
  expectation.is = StatedExpectation::Is::Count;
  return reader.expect("(", "and what to count") && parseSought(reader, expectation) &&
         reader.expect(")", "after what to count") && parseBound(reader, expectation.bound);
}

// A name may have dots, so `sum.frame_size` arrives as one token.
bool parseMetric(Reader& reader, StatedExpectation& expectation) {
  const Span whole = expectation.functionSpan;
  const size_t dot = reader.textOf(whole).rfind('.');
  Suggestion suggestion(reader.text());
  for (const std::string_view word : kExpectationWords) suggestion.consider(word);
  if (dot == std::string_view::npos || reader.at(TokenKind::Name)) {
    const std::string hint = suggestion.hint();
    return reader.unexpected(listOfChoices(kExpectationWords),
                             hint.empty() ? "a size is written like 'expect f.frame_size <= 8'" : hint);
  }
  expectation.functionSpan.length = static_cast<uint32_t>(dot);
  const Span metric = {expectation.functionSpan.end() + 1, whole.length - expectation.functionSpan.length - 1};
  const std::string_view name = reader.textOf(metric);
  if (equalsIgnoringCase(name, "count")) return parseCount(reader, expectation);
  const std::optional<size_t> index = findWord(name, kMetricNames);
  if (!index) return reader.fail(metric, "no size is called " + inQuotes(name), hintAmong(name, kMetricNames));
  expectation.metric = static_cast<claims::Metric>(*index);
  return parseBound(reader, expectation.bound);
}

bool parseSubject(Reader& reader, StatedExpectation& expectation) {
  using Is = StatedExpectation::Is;
  constexpr std::array<Is, kExpectationWords.size()> kMeanings = {Is::Contains, Is::Lacks, Is::Matches, Is::Bytes,
                                                                  Is::Avoids};
  const std::optional<size_t> word = findWord(reader.text(), kExpectationWords);
  if (!word) return parseMetric(reader, expectation);
  reader.take();
  expectation.is = kMeanings[*word];
  if (expectation.is == Is::Avoids) return parseNamesInClaim(reader, "an operation or a function", expectation.avoided);
  if (expectation.is == Is::Matches) return parseSoughtPattern(reader, expectation);
  return parseSought(reader, expectation) && (expectation.is != Is::Bytes || parseBytePattern(reader, expectation));
}

}  // namespace

bool parseTest(Reader& reader, claims::Stated& stated) {
  StatedTest test;
  if (!parseOpening(reader, test) || !reader.expect("(", "and the arguments")) return false;
  if (!reader.readList(")", [&] { return parseClaimedLiteral(reader, test.arguments.emplace_back()); })) return false;
  while (!atClosing(reader)) {
    if (!parseClause(reader, test)) return false;
  }
  if (!checkOpenValues(reader, test) || !parseClosing(reader, test)) return false;
  stated.tests.push_back(std::move(test));
  return true;
}

bool parseExpectation(Reader& reader, claims::Stated& stated) {
  StatedExpectation expectation;
  if (!parseOpening(reader, expectation) || !parseSubject(reader, expectation)) return false;
  if (!parseClosing(reader, expectation)) return false;
  stated.expectations.push_back(std::move(expectation));
  return true;
}

bool parseExercise(Reader& reader, claims::Stated& stated) {
  reader.take();
  return parseNamesInClaim(reader, "the name of a function", stated.exercises);
}

}  // namespace spillway::sir
