#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <Zydis/Zydis.h>

#include "core/front/assembly/mnemonics.h"
#include "core/front/assembly/value.h"

namespace spillway::assembly {

struct Operand {
  enum class Is : uint8_t {
    Register,
    Immediate,
    Memory,
    Target,  // the label of a direct jump or call
  };

  Is is = Is::Immediate;
  Span span;
  ZydisRegister reg = ZYDIS_REGISTER_NONE;
  Value value;  // of an immediate or a target, or a displacement
  ZydisRegister segment = ZYDIS_REGISTER_NONE;
  ZydisRegister base = ZYDIS_REGISTER_NONE;
  ZydisRegister index = ZYDIS_REGISTER_NONE;
  uint8_t scale = 0;
  unsigned size = 0;              // in bytes, if it is stated
  unsigned displacementSize = 0;  // likewise, by NASM
  bool isBare = false;            // in memory though it is only a name or a number, which is how one forgets a `$`
  bool isStrict = false;          // NASM's: an immediate keeps its stated size

  bool isRegister() const { return is == Is::Register; }
  bool isImmediate() const { return is == Is::Immediate; }
  bool isMemory() const { return is == Is::Memory; }
  bool isAbsolute() const { return isMemory() && base == ZYDIS_REGISTER_NONE && index == ZYDIS_REGISTER_NONE; }
};

inline Operand registerOperand(ZydisRegister reg, Span span = {}) {
  return {.is = Operand::Is::Register, .span = span, .reg = reg};
}
inline Operand immediateOperand(int64_t number) { return {.value = {.number = number}}; }

/// What AVX-512 writes in braces.
struct Decorations {
  ZydisRegister mask = ZYDIS_REGISTER_NONE;
  bool zeroes = false;
  bool suppressesExceptions = false;
  ZydisRoundingMode rounding = ZYDIS_ROUNDING_MODE_INVALID;
  bool broadcasts = false;
  ZydisBroadcastMode broadcast = ZYDIS_BROADCAST_MODE_INVALID;  // `dword bcst` does not say to how many
  bool wantsEvex = false;
  bool wantsVex = false;

  bool needEvex() const {
    return mask != ZYDIS_REGISTER_NONE || zeroes || suppressesExceptions || broadcasts || wantsEvex;
  }
};

/// An instruction as it was written, but with its operands in Intel's order.
struct Instruction {
  enum class Reach : uint8_t { Unstated, Short, Near };

  Syntax syntax = Syntax::Att;
  Mnemonic mnemonic;
  std::string_view name;
  Span nameSpan;
  Span span;
  std::vector<uint8_t> prefixes;
  std::vector<Operand> operands;
  Decorations decorations;
  Reach reach = Reach::Unstated;

  bool is(std::string_view names) const { return isAmong(mnemonic.id, names); }

  /// The first of its kind, or null.
  Operand* find(Operand::Is kind) {
    for (Operand& operand : operands) {
      if (operand.is == kind) return &operand;
    }
    return nullptr;
  }
  const Operand* find(Operand::Is kind) const { return const_cast<Instruction*>(this)->find(kind); }
};

constexpr std::string_view kShifts = "shl shr sar rol ror rcl rcr";

}  // namespace spillway::assembly
