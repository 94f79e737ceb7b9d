#include "core/front/sir/claim_literals.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/words.h"
#include "core/front/sir/synonyms.h"
#include "core/ir/literal.h"

namespace spillway::sir {
namespace {

using claims::Literal;

constexpr std::string_view kRangeDots = "..";

bool atClaimedNumber(const Reader& reader) { return reader.at(TokenKind::Number) || isWrittenAsFloat(reader.text()); }

// Numbers and names may have dots, so those of a range are in the token before them, or start the one after.
bool parseRange(Reader& reader, Literal& range) {
  Span low = reader.lastTaken();
  const bool areDotsApart = reader.textOf(low).find(kRangeDots) == std::string_view::npos;
  const Span dotted = areDotsApart ? reader.take() : low;
  const uint32_t dots = dotted.offset + static_cast<uint32_t>(reader.textOf(dotted).find(kRangeDots));
  if (!areDotsApart) low.length = dots - low.offset;
  Span high = {dots + 2, dotted.end() - dots - 2};
  if (high.length == 0) {
    if (!atClaimedNumber(reader)) return reader.unexpected("the end of the range", "write both ends, as in 0..20");
    high = reader.take();
  }
  range = {.is = Literal::Is::Range, .span = low.through(high), .parts = {{.span = low}, {.span = high}}};
  return true;
}

bool parseNumberOrChoice(Reader& reader, Literal& literal) {
  if (reader.atWord("any")) {
    literal = {.is = Literal::Is::Any, .span = reader.take()};
    return true;
  }
  if (!atClaimedNumber(reader)) return reader.unexpected("a number", hintForForeignValue(reader.text()));
  literal.span = reader.take();
  const bool isRange =
      reader.textOf(literal.span).find(kRangeDots) != std::string_view::npos || reader.text().starts_with(kRangeDots);
  return !isRange || parseRange(reader, literal);
}

bool parseClaimedString(Reader& reader, Literal& string) {
  std::optional<std::string> characters = reader.expectString("a string");
  if (!characters) return false;
  string = {.is = Literal::Is::String, .span = reader.lastTaken(), .characters = std::move(*characters)};
  return true;
}

bool parseBracketed(Reader& reader, Literal& list) {
  reader.take();
  const auto parsePart = isPointer(list.elementType) ? parseClaimedString : parseNumberOrChoice;
  if (!reader.readList("]", [&] { return parsePart(reader, list.parts.emplace_back()); })) return false;
  list.span = list.span.through(reader.lastTaken());
  return true;
}

bool parseClaimedArray(Reader& reader, Literal& array) {
  const std::optional<size_t> type = findWord(reader.text(), kNamesOfTypesThat<isScalarOrPointer>);
  if (!type)
    return reader.unexpected("the type of the elements", hintAmong(reader.text(), kNamesOfTypesThat<isScalar>));
  array = {.is = Literal::Is::Array, .span = reader.take(), .elementType = kTypesThat<isScalarOrPointer>[*type]};
  return parseBracketed(reader, array);
}

}  // namespace

bool parseClaimedLiteral(Reader& reader, Literal& literal) {
  if (reader.at(TokenKind::String)) return parseClaimedString(reader, literal);
  if (reader.at(TokenKind::Name) && reader.followedBy("[")) return parseClaimedArray(reader, literal);
  if (reader.at("[")) {
    literal = {.is = Literal::Is::Vector, .span = reader.token().span};
    return parseBracketed(reader, literal);
  }
  if (reader.text() != kNull && reader.text() != "true" && reader.text() != "false")
    return parseNumberOrChoice(reader, literal);
  literal.span = reader.take();
  return true;
}

}  // namespace spillway::sir
