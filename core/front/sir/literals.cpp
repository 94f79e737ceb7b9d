#include "core/front/sir/literals.h"

#include <string>

#include "core/ir/literal.h"
#include "core/ir/vector_literal.h"
#include "core/ir/written_literal.h"

namespace spillway::sir {

bool parseVectorLiteral(Reader& reader, Span& literal) {
  const uint32_t start = reader.take().offset;
  const auto parseLane = [&] {
    if (!reader.at(TokenKind::Number) && !isWrittenAsFloat(reader.text())) {
      return reader.unexpected("a number", reader.at(TokenKind::Name) ? "'insert' puts a variable into a lane" : "");
    }
    reader.take();
    return true;
  };
  if (!reader.readList("]", parseLane)) return false;
  literal = {start, reader.lastTaken().end() - start};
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

void readLiteral(Operand& literal, Type type, Function& function, std::string_view text, Diagnostics& diagnostics) {
  const std::vector<Span> lanes = lanesOf(literal.span, text);
  const std::string measure = literal.isMeasure ? std::to_string(literal.bits) : "";
  const WrittenLiteral written = {literal.isMeasure ? measure : literal.span.of(text), literal.span, lanes};
  WideBits bits{};
  if (const std::optional<Mistake> mistake = written.read(type, bits)) return mistake->reportTo(diagnostics);
  literal.type = type;
  literal.bits = isWide(type) ? function.wideLiterals.size() : bits[0];
  if (isWide(type)) function.wideLiterals.push_back(bits);
}

}  // namespace spillway::sir
