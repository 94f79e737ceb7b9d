#pragma once

#include <algorithm>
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
  /// The register that this part of the bytes names, or none.
  ZydisRegister registerIn(ZydisOperandEncoding place) const;

  std::string_view mnemonic() const;
  bool isAmong(std::span<const ZydisMnemonic> some) const {
    return std::find(some.begin(), some.end(), info.mnemonic) != some.end();
  }
  bool has(ZydisInstructionAttributes attribute) const { return (info.attributes & attribute) != 0; }

  /// Whether the instruction after it may run next, as it does after a call or a conditional jump.
  bool mayGoOn() const {
    constexpr ZydisMnemonic kEnds[] = {ZYDIS_MNEMONIC_JMP, ZYDIS_MNEMONIC_RET, ZYDIS_MNEMONIC_UD2, ZYDIS_MNEMONIC_HLT};
    return !isAmong(kEnds);
  }

  /// The low four bits of the opcode, if they are a condition: in `jcc`, `setcc` and `cmovcc`.
  std::optional<unsigned> condition() const;
};

/// The instruction that `bytes` starts with, if there is a valid one.
std::optional<Decoded> decodeFirst(std::span<const uint8_t> bytes);

inline std::string_view nameOf(ZydisRegister reg) { return ZydisRegisterGetString(reg); }
inline bool isGeneralRegister(ZydisRegister reg) { return reg >= ZYDIS_REGISTER_AL && reg <= ZYDIS_REGISTER_R15; }
inline bool isVectorRegister(ZydisRegister reg) { return reg >= ZYDIS_REGISTER_XMM0 && reg <= ZYDIS_REGISTER_ZMM31; }

}  // namespace spillway::decode
