#include "core/front/sir/claim_parser.h"

#include <charconv>

#include "core/base/utf8.h"
#include "core/base/words.h"
#include "core/front/sir/literals.h"
#include "core/front/sir/synonyms.h"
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

bool parseClosing(Reader& reader, Claim& claim) {
  claim.span = claim.span.through(reader.lastTaken());
  claim.text = reader.textOf(claim.span);
  claim.functionName = reader.textOf(claim.functionSpan);
  claim.title = printable(claim.title.empty() ? reader.textOf(claim.functionSpan.through(claim.span)) : claim.title);
  if (!reader.acceptWord("xfail")) return true;
  claim.knownFault = reader.expectString("the reason");
  return claim.knownFault.has_value();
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

bool parseClaimedLiteral(Reader& reader, claims::Literal& literal) {
  if (reader.at("[")) {
    if (!parseVectorLiteral(reader, literal.span)) return false;
    literal.lanes = lanesOf(literal.span, reader.source());
    return true;
  }
  const bool isLiteral = reader.at(TokenKind::Number) || reader.text() == kNull || isWrittenAsFloat(reader.text());
  if (!isLiteral) return reader.unexpected("a number", hintForForeignValue(reader.text()));
  literal.span = reader.take();
  return true;
}

bool numberInerBounds(Reader& reader, StatedTest& test) {
  do {
    const auto counter = expectOneOf<Counter>(reader, "a counter", kCounterNames);
    Bound bound;
    if (!counter || !parseBound(reader, bound)) return false;
    test.counters.push_back({*counter, bound});
  } while (reader.accept(","));
  return true;
}

bool parseClause(Reader& reader, StatedTest& test) {
  if ((reader.at("==") || reader.atWord("traps")) && (test.result || test.trap)) {
    return reader.fail(reader.token().span, "a test names one ending: a result or a trap");
  }
  if (reader.accept("==")) return parseClaimedLiteral(reader, test.result.emplace());
  if (reader.acceptWord("traps")) {
    test.trap = expectOneOf<Trap>(reader, "the name of a trap", kTrapNames);
    return test.trap.has_value();
  }
  if (!test.output && reader.acceptWord("prints")) {
    test.output = reader.expectString("the output");
    return test.output.has_value();
  }
  if (reader.acceptWord("with")) return numberInerBounds(reader, test);
  Suggestion suggestion(reader.text());
  for (const std::string_view word : {"traps", "prints", "with"}) suggestion.consider(word);
  return reader.unexpected("==, traps, prints, with or the end of the line",
                           reader.at("=") ? "did you mean '=='?" : suggestion.hint());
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

// A name may have dots, so `sum.frame_size` arrives as one token.
bool parseMetric(Reader& reader, StatedExpectation& expectation) {
  const Span whole = expectation.functionSpan;
  const size_t dot = reader.textOf(whole).rfind('.');
  if (dot == std::string_view::npos) {
    return reader.unexpected("contains, lacks or bytes", "a size is written like 'expect f.frame_size <= 8'");
  }
  expectation.functionSpan.length = static_cast<uint32_t>(dot);
  const Span metric = {expectation.functionSpan.end() + 1, whole.length - expectation.functionSpan.length - 1};
  const std::string_view name = reader.textOf(metric);
  const std::optional<size_t> index = findWord(name, kMetricNames);
  if (!index) return reader.fail(metric, "no size is called " + inQuotes(name), hintAmong(name, kMetricNames));
  expectation.metric = static_cast<claims::Metric>(*index);
  return parseBound(reader, expectation.bound);
}

bool parseSubject(Reader& reader, StatedExpectation& expectation) {
  if (reader.acceptWord("contains")) {
    expectation.is = StatedExpectation::Is::Contains;
  } else if (reader.acceptWord("lacks")) {
    expectation.is = StatedExpectation::Is::Lacks;
  } else if (reader.acceptWord("bytes")) {
    expectation.is = StatedExpectation::Is::Bytes;
  } else {
    return parseMetric(reader, expectation);
  }
  std::optional<std::string> text = reader.expectString("what to look for");
  if (!text) return false;
  expectation.sought = std::move(*text);
  expectation.soughtSpan = reader.lastTaken();
  return expectation.is != StatedExpectation::Is::Bytes || parseBytePattern(reader, expectation);
}

}  // namespace

bool parseTest(Reader& reader, claims::Stated& stated) {
  StatedTest test;
  if (!parseOpening(reader, test) || !reader.expect("(", "and the arguments")) return false;
  if (!reader.readList(")", [&] { return parseClaimedLiteral(reader, test.arguments.emplace_back()); })) return false;
  while (!reader.atLineEnd() && !reader.atWord("xfail")) {
    if (!parseClause(reader, test)) return false;
  }
  if (!parseClosing(reader, test)) return false;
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

}  // namespace spillway::sir
