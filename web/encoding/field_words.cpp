#include "web/encoding/field_words.h"

#include <array>

#include <fmt/format.h>

namespace spillway::web {

std::string_view titleOf(decode::FieldKind kind) {
  constexpr std::array<std::string_view, 9> kTitles = {"Prefix", "REX", "VEX",          "EVEX",     "Opcode",
                                                       "ModRM",  "SIB", "Displacement", "Immediate"};
  return kTitles[static_cast<size_t>(kind)];
}

std::vector<std::vector<decode::BitGroup>> groupsByByte(const decode::Field& field,
                                                        std::span<const uint8_t> instruction) {
  std::vector<std::vector<decode::BitGroup>> byByte(field.size);
  size_t bit = 0;
  for (const decode::BitGroup& group : field.groups) {
    byByte[bit / 8].push_back(group);
    bit += group.bits.size();
  }
  for (size_t byte = bit / 8; byte < field.size; ++byte)
    byByte[byte].push_back({.bits = fmt::format("{:08b}", instruction[field.offset + byte])});
  return byByte;
}

}  // namespace spillway::web
