#include "core/front/assembly/gas_data.h"

#include <algorithm>

#include "core/front/assembly/data.h"
#include "core/front/assembly/expression.h"
#include "core/front/assembly/literals.h"

namespace spillway::assembly {
namespace {

class GasDataReader {
 public:
  GasDataReader(Statement& statement, Draft& draft, Span name)
      : statement_(statement), draft_(draft), name_(name), writer_(statement, draft, name) {}

  void run(const GasDirective& directive) {
    using Does = GasDirective::Does;
    if (directive.does == Does::Space) return readSpace();
    if (directive.does == Does::Fill) return readFill();
    if (directive.does == Does::Nops) return readNops();
    if (directive.does == Does::Origin) return readOrigin();
    if (directive.does == Does::Align || directive.does == Does::AlignToPower)
      return readAlignment(directive.does == Does::AlignToPower);
    if (statement_.atEnd()) return;
    do {
      if (directive.does == Does::Integers) readInteger(directive.number);
      if (directive.does == Does::Floats) readFloat(directive.number);
      if (directive.does == Does::Strings) readString(directive.number);
      if (directive.does == Does::Leb128) readLeb128(directive.number != 0);
    } while (statement_.takeSign(","));
  }

 private:
  void readInteger(unsigned size) {
    const Token first = statement_.peek();
    if (size == 1 && first.is == Token::Is::String) return readString(0);
    if (first.is == Token::Is::Number && isFloatToken(first.text))
      statement_.fail({first.span, inQuotes(first.text) + " is not a whole number", "a float needs .float or .double"});
    writer_.readInteger(size);
  }

  void readFloat(unsigned size) {
    const Span start = statement_.peek().span;
    if (statement_.atEnd()) statement_.failExpecting("a number");
    std::string text;
    while (!statement_.atEnd() && !statement_.peek().isSign(",")) text += statement_.take().text;
    // A float may start with `0f` or `0d`, as an integer may with `0x`.
    if (text.size() > 2 && text[0] == '0' && isOneOf(text.substr(1, 1), "f d")) text.erase(0, 2);
    writer_.addFloat(text, statement_.since(start), size);
  }

  void readString(size_t zeros) {
    if (statement_.peek().is == Token::Is::Character)
      return statement_.fail({statement_.peek().span, "a string has double quotes"});
    if (statement_.peek().is != Token::Is::String) return statement_.failExpecting("a string in double quotes");
    std::string text;
    while (statement_.peek().is == Token::Is::String) text += bytesIn(statement_.take().text, draft_.syntax);
    writer_.addText(text.append(zeros, '\0'));
  }

  void readLeb128(bool isSigned) {
    int64_t rest = readNumber(statement_, draft_, "this");
    for (bool isLast = false; !isLast;) {
      const int64_t low = rest & 0x7f;
      rest = isSigned ? rest >> 7 : static_cast<int64_t>(static_cast<uint64_t>(rest) >> 7);
      isLast = rest == (isSigned && low >= 0x40 ? -1 : 0);
      writer_.fill(1, 1, isLast ? low : low | 0x80, Type::I8);
    }
  }

  /// One that may be left out, even with another after it.
  std::optional<int64_t> readOptional(std::string_view what) {
    if (!statement_.takeSign(",") || statement_.peek().isSign(",") || statement_.atEnd()) return std::nullopt;
    return readNumber(statement_, draft_, what);
  }

  void readSpace() {
    const uint64_t count = readCount(statement_, draft_, "a size");
    writer_.fill(count, 1, readOptional("a filler").value_or(0), Type::None);
  }

  void readFill() {
    const uint64_t count = readCount(statement_, draft_, "a count");
    const auto size = static_cast<unsigned>(std::clamp<int64_t>(readOptional("a size").value_or(1), 0, 8));
    // GNU's assembler takes only the low four bytes of the value.
    writer_.fill(count, size, readOptional("a value").value_or(0) & UINT32_MAX, integerOfSize(size));
  }

  void readNops() {
    const uint64_t count = readCount(statement_, draft_, "a size");
    readOptional("a length");
    if (!draft_.hasRoomFor(count, name_)) return;
    draft_.sections.add({.is = Piece::Is::Padding, .span = statement_.since(name_)},
                        paddingFor({}, static_cast<uint32_t>(count), Section::Is::Code));
  }

  void readOrigin() {
    Value gap = readValue(statement_, draft_);
    if (gap.isNumber()) gap.plus = draft_.valueAt({.section = draft_.sections.currentId()}, name_).plus;
    if (gap.minus == kNo<SymbolId>) gap.minus = draft_.valueAt(draft_.sections.here(), name_).plus;
    gap = draft_.symbols.folded(gap);
    if (!gap.isNumber() || gap.number < 0)
      statement_.fail({statement_.since(name_), ".org can only move forwards in its section"});
    writer_.fill(gap.number, 1, readOptional("a filler").value_or(0), Type::None);
  }

  void readAlignment(bool isPower) {
    const uint64_t number = readCount(statement_, draft_, "an alignment");
    const std::optional<int64_t> filler = readOptional("a filler");
    const int64_t most = readOptional("a limit").value_or(0);
    // Clang asks for nops by giving the byte of one.
    const bool isDefault = !filler || (filler == kNop && draft_.sections.current().is == Section::Is::Code);
    writer_.align(isPower ? uint64_t{1} << std::min<uint64_t>(number, 63) : number,
                  isDefault ? std::nullopt : std::optional(static_cast<uint8_t>(*filler)),
                  most > 0 ? most : UINT32_MAX);
  }

  Statement& statement_;
  Draft& draft_;
  Span name_;
  DataWriter writer_;
};

}  // namespace

void readGasData(Statement& statement, Draft& draft, const GasDirective& directive, Span name) {
  GasDataReader(statement, draft, name).run(directive);
}

}  // namespace spillway::assembly
