#include "core/front/sir/literals.h"

#include "core/ir/literal.h"
#include "core/ir/vector_literal.h"

namespace spillway::sir {
namespace {

// Lane by lane, so that a message points at the lane that is wrong.
std::optional<WideBits> readLanes(Span literal, Type type, std::string_view text, Diagnostics& diagnostics) {
  const std::vector<Span> lanes = lanesOf(literal, text);
  if (lanes.size() != laneCountOf(type)) {
    diagnostics.error(literal, describeLaneCount(lanes.size(), type));
    return std::nullopt;
  }
  WideBits bits{};
  for (size_t i = 0; i < lanes.size(); ++i) {
    const Result<uint64_t> lane = parseLiteral(lanes[i].of(text), laneTypeOf(type));
    if (!lane) {
      diagnostics.error(lanes[i], lane.error());
      return std::nullopt;
    }
    setLane(bits, laneTypeOf(type), i, *lane);
  }
  return bits;
}

std::optional<WideBits> readBits(Span literal, Type type, std::string_view text, Diagnostics& diagnostics) {
  if (isVector(type) && isVectorLiteral(literal.of(text))) return readLanes(literal, type, text, diagnostics);
  const Result<WideBits> bits = parseValue(literal.of(text), type);
  if (bits) return *bits;
  diagnostics.error(literal, bits.error(), isVector(type) ? "'splat' puts one number into every lane" : "");
  return std::nullopt;
}

}  // namespace

bool parseVectorLiteral(Reader& reader, Operand& literal) {
  const uint32_t start = reader.take().offset;
  const auto parseLane = [&] {
    if (!reader.at(TokenKind::Number) && !isWrittenAsFloat(reader.text())) {
      return reader.unexpected("a number", reader.at(TokenKind::Name) ? "'insert' puts a variable into a lane" : "");
    }
    reader.take();
    return true;
  };
  if (!reader.readList("]", parseLane)) return false;
  literal.span = {start, reader.lastTaken().end() - start};
  return true;
}

std::vector<Span> lanesOf(Span literal, std::string_view text) {
  std::vector<Span> lanes;
  if (!isVectorLiteral(literal.of(text))) return lanes;
  Lexer lexer(literal.of(text));
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    if (token.kind == TokenKind::Number || token.kind == TokenKind::Name) {
      lanes.push_back({literal.offset + token.span.offset, token.span.length});
    }
  }
  return lanes;
}

void readLiteral(Operand& literal, Type type, WideLiterals& pool, std::string_view text, Diagnostics& diagnostics) {
  const std::optional<WideBits> bits = readBits(literal.span, type, text, diagnostics);
  if (!bits) return;
  literal.type = type;
  literal.bits = isWide(type) ? pool.size() : (*bits)[0];
  if (isWide(type)) pool.push_back(*bits);
}

}  // namespace spillway::sir
