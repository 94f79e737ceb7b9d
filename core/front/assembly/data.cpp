#include "core/front/assembly/data.h"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/front/assembly/expression.h"
#include "core/front/assembly/literals.h"

namespace spillway::assembly {
namespace {

WideNumber widened(int64_t number) {
  WideNumber bytes{};
  for (size_t index = 0; index < bytes.size(); ++index)
    bytes[index] = static_cast<uint8_t>(number >> std::min<size_t>(8 * index, 63));
  return bytes;
}

/// `.text` has `.text.startup`, but not `.texture`.
bool isPartOf(std::string_view name, std::string_view wholes) {
  while (!wholes.empty()) {
    const std::string_view whole = takeListed(wholes);
    if (name.starts_with(whole) &&
        (name.size() == whole.size() || name[whole.size()] == '.' || name[whole.size()] == '$'))
      return true;
  }
  return false;
}

}  // namespace

void DataWriter::readInteger(unsigned size) {
  const Token first = statement_.peek();
  const bool isAlone = statement_.peek(1).isSign(",") || statement_.peek(1).is == Token::Is::End;
  if (size > 8 && first.is == Token::Is::Number && isAlone) {
    const Result<WideNumber> wide = wideIntegerIn(statement_.take().text, draft_.syntax);
    return wide ? add({wide->data(), size}, Type::None) : statement_.fail({first.span, wide.error()});
  }
  const Value value =
      size > 8 ? Value{.number = readNumber(statement_, draft_, "so wide a value")} : readValue(statement_, draft_);
  if (statement_.failed()) return;
  if (value.isNumber()) {
    if (!fitsInBytes(value.number, size))
      draft_.warn({statement_.since(first.span),
                   fmt::format("{} does not fit in {}, and is cut short", value.number, counted(size, "byte"))});
    return fill(1, size, value.number, integerOfSize(size));
  }
  if (value.via == Value::Via::Got)
    return statement_.fail({value.span, "an entry of the GOT is reached only relative to rip"});
  const Field field{.form = {static_cast<uint8_t>(size), false, false}, .value = value};
  const WideNumber zeros{};
  add({zeros.data(), size}, size == 8 && value.minus == kNo<SymbolId> ? Type::Ptr : integerOfSize(size), 1,
      {&field, 1});
}

void DataWriter::addFloat(std::string_view text, Span span, unsigned size) {
  if (size != 4 && size != 8 && size != 10) return statement_.fail({span, "a float has 4, 8 or 10 bytes"});
  // Each of these can take a million steps.
  constexpr uint32_t kMostExtendedFloats = 10'000;
  if (size == 10 && ++draft_.extendedFloats > kMostExtendedFloats) {
    draft_.refuseAsTooLarge(span,
                            fmt::format("this is more than the limit of {} floats of 80 bits", kMostExtendedFloats));
    return statement_.failQuietly();
  }
  const Result<WideNumber> bits = floatIn(text, size);
  if (!bits) return statement_.fail({span, bits.error()});
  add({bits->data(), size}, size == 4 ? Type::F32 : size == 8 ? Type::F64 : Type::None);
}

void DataWriter::addText(std::string_view text) {
  add({reinterpret_cast<const uint8_t*>(text.data()), text.size()}, Type::I8);
}

void DataWriter::fill(uint64_t count, unsigned size, int64_t value, Type element) {
  const WideNumber bytes = widened(value);
  const std::vector<uint8_t> wider(size > bytes.size() ? size : 0, bytes.back());
  add(wider.empty() ? std::span(bytes.data(), size) : std::span(wider), element, count);
}

void DataWriter::add(std::span<const uint8_t> bytes, Type element, uint64_t times, std::span<const Field> fields) {
  if (statement_.failed() || bytes.empty() || times == 0) return;
  const Span span = statement_.since(directive_);
  if (!draft_.hasRoomFor(std::min<uint64_t>(times, UINT32_MAX) * bytes.size(), span)) return statement_.failQuietly();
  const Section& section = draft_.sections.current();
  if (section.holdsOnlyZeros &&
      (!fields.empty() || std::any_of(bytes.begin(), bytes.end(), [](uint8_t byte) { return byte != 0; }))) {
    return statement_.fail(
        {span, inQuotes(section.name) + " can hold only zeros",
         fmt::format("put this in .data, or reserve room with {}", draft_.isNasm() ? "resb" : ".zero")});
  }
  draft_.flushPrefixes();
  draft_.sections.add({.is = Piece::Is::Data, .span = span, .element = element}, bytes, fields,
                      static_cast<uint32_t>(times));
}

void DataWriter::align(uint64_t boundary, std::optional<uint8_t> filler, uint64_t mostPadding) {
  const Span span = statement_.since(directive_);
  const uint32_t checked = checkedAlignment(statement_, boundary, span);
  if (statement_.failed() || !draft_.hasRoomFor(checked, span)) return;
  draft_.flushPrefixes();
  if (draft_.sections.current().holdsOnlyZeros) filler = 0;
  draft_.sections.add(
      {.alignment = {checked, static_cast<uint32_t>(std::min<uint64_t>(mostPadding, checked)), filler}, .span = span});
}

Type integerOfSize(unsigned size) {
  return size == 1 ? Type::I8 : size == 2 ? Type::I16 : size == 4 ? Type::I32 : size == 8 ? Type::I64 : Type::None;
}

uint32_t naturalAlignment(uint64_t size) { return size > 8 ? 16 : size > 4 ? 8 : size > 2 ? 4 : size > 1 ? 2 : 1; }

uint32_t checkedAlignment(Statement& statement, uint64_t boundary, Span span) {
  if (boundary > limits::kAlignment) {
    statement.fail({span, fmt::format("an alignment can be at most {} bytes", limits::kAlignment)});
  } else if (std::popcount(boundary) > 1) {
    statement.fail({span, fmt::format("an alignment is a power of two, and {} is none", boundary)});
  }
  return statement.failed() || boundary == 0 ? 1 : static_cast<uint32_t>(boundary);
}

std::optional<std::string_view> whyUnsupportedSection(std::string_view name) {
  if (isPartOf(name, ".tdata .tbss"))
    return "thread-local variables are not supported; there is one thread, so use a plain one";
  if (isOneOf(name, "__TEXT __DATA")) return "this is a section of macOS; compile with --target=x86_64-linux-gnu";
  return std::nullopt;
}

bool isNeverLoaded(std::string_view name) {
  return name.starts_with(".debug") || name.starts_with(".llvm") || name.starts_with(".gnu.lto") ||
         isPartOf(name, ".note .comment .eh_frame .gcc_except_table .stab .stack_sizes .GCC .pdata .xdata .drectve");
}

std::optional<Section> usualSection(std::string_view name) {
  Section section{.name = std::string(name), .holdsOnlyZeros = isPartOf(name, ".bss .lbss")};
  if (isPartOf(name, ".text")) return section;
  section.is = isPartOf(name, ".rodata .lrodata .rdata .data.rel.ro") ? Section::Is::Constants : Section::Is::Data;
  const bool isUsual = section.is == Section::Is::Constants || section.holdsOnlyZeros || isPartOf(name, ".data .ldata");
  return isUsual ? std::optional(section) : std::nullopt;
}

}  // namespace spillway::assembly
