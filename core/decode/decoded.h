#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <Zydis/Zydis.h>

namespace spillway::decode {

/// All that Zydis says of one 64-bit instruction.
struct Decoded {
  ZydisDecodedInstruction info;
  std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operandArray;

  /// The operands as written in Intel's syntax, and those followed by the ones that go unwritten.
  std::span<const ZydisDecodedOperand> operands() const { return {operandArray.data(), info.operand_count_visible}; }
  std::span<const ZydisDecodedOperand> allOperands() const { return {operandArray.data(), info.operand_count}; }

  /// The written operands less EVEX's mask, which Zydis lists second even where there is none.
  std::vector<ZydisDecodedOperand> dataOperands() const;

  /// The written operand that lives in this part of the bytes, or that has this type, if there is one.
  const ZydisDecodedOperand* operandIn(ZydisOperandEncoding place) const;
  const ZydisDecodedOperand* operandOfType(ZydisOperandType type) const;

  std::string_view mnemonic() const { return ZydisMnemonicGetString(info.mnemonic); }
  bool has(ZydisInstructionAttributes attribute) const { return (info.attributes & attribute) != 0; }

  /// The low four bits of the opcode, if they are a condition: in `jcc`, `setcc` and `cmovcc`.
  std::optional<unsigned> condition() const;
};

/// The instruction that `bytes` starts with, if there is a valid one.
std::optional<Decoded> decodeFirst(std::span<const uint8_t> bytes);

inline std::string_view nameOf(ZydisRegister reg) { return ZydisRegisterGetString(reg); }

}  // namespace spillway::decode
