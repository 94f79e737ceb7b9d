#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spillway::decode {

enum class FieldKind : uint8_t { Prefix, Rex, Vex, Evex, Opcode, ModRm, Sib, Displacement, Immediate };

/// "prefix", "rex", "vex", "evex", "opcode", "modrm", "sib", "displacement" or "immediate".
std::string_view nameOf(FieldKind kind);

/// Neighbouring bits of one byte that mean one thing.
struct BitGroup {
  std::string name;     // "mod"
  std::string bits;     // "01", highest first
  std::string meaning;  // "memory, with an 8-bit displacement"
};

struct Field {
  FieldKind kind;
  uint8_t offset;
  uint8_t size;
  std::string meaning;           // one line, for a student: "W: 64-bit operand"
  std::vector<BitGroup> groups;  // they tile the field's bits, first byte first; empty where it has no inner structure
};

/// The fields of the instruction that `bytes` starts with. They tile it. Empty if there is no valid instruction.
std::vector<Field> fieldsOf(std::span<const uint8_t> bytes);

}  // namespace spillway::decode
