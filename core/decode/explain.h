#pragma once

#include <string>
#include <utility>

#include <fmt/format.h>

#include "core/decode/decoded.h"
#include "core/decode/fields.h"

/// The words for each kind of field. A group's meaning must fit a narrow column; a field's may take a whole line.
namespace spillway::decode {

/// Builds a field's groups by walking its bits from the highest of the first byte.
class FieldBuilder {
 public:
  FieldBuilder(FieldKind kind, std::span<const uint8_t> instruction, uint8_t offset, uint8_t size)
      : bytes_(instruction.subspan(offset, size)), field_{kind, offset, size} {}

  std::span<const uint8_t> bytes() const { return bytes_; }

  /// The value of the next `width` bits, which lie in one byte.
  unsigned peek(unsigned width) const { return bytes_[taken_ / 8] >> (8 - taken_ % 8 - width) & ((1U << width) - 1); }

  void take(unsigned width, std::string_view name, std::string_view meaning) {
    field_.groups.push_back({std::string(name), fmt::format("{:0{}b}", peek(width), width), std::string(meaning)});
    taken_ += width;
  }

  Field finish(std::string meaning) {
    field_.meaning = std::move(meaning);
    return std::move(field_);
  }

 private:
  std::span<const uint8_t> bytes_;
  Field field_;
  unsigned taken_ = 0;
};

Field explainPrefix(const Decoded& decoded, FieldBuilder field, ZydisPrefixType role);
Field explainRex(const Decoded& decoded, FieldBuilder field);
Field explainVex(const Decoded& decoded, FieldBuilder field);
Field explainEvex(const Decoded& decoded, FieldBuilder field);
Field explainOpcode(const Decoded& decoded, FieldBuilder field);
Field explainImmediate(const Decoded& decoded, FieldBuilder field);
Field explainModRm(const Decoded& decoded, FieldBuilder field);
Field explainSib(const Decoded& decoded, FieldBuilder field);
Field explainDisplacement(const Decoded& decoded, FieldBuilder field);

/// A register's name, with its number where the three bits of its field are not all of it: `r9 (8 + 1)`.
std::string numbered(ZydisRegister reg);

/// A number in both bases, where they differ: `-0x18 (-24)`.
std::string inBothBases(int64_t value);

}  // namespace spillway::decode
