#include "core/stepper/translate.h"

#include "core/base/bits.h"
#include "core/runtime/guest.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

using decode::Decoded;

ZydisMnemonic familyOf(const Decoded& decoded) {
  if (!decoded.condition()) return decoded.info.mnemonic;
  if (decoded.info.meta.category == ZYDIS_CATEGORY_CMOV) return ZYDIS_MNEMONIC_CMOVO;
  return decoded.info.meta.category == ZYDIS_CATEGORY_SETCC ? ZYDIS_MNEMONIC_SETO : ZYDIS_MNEMONIC_JO;
}

const Semantics* rowIn(std::span<const Semantics> table, const Decoded& decoded) {
  const ZydisMnemonic family = familyOf(decoded);
  for (const Semantics& semantics : table) {
    if (semantics.mnemonic == family && (semantics.covers == nullptr || semantics.covers(decoded))) return &semantics;
  }
  return nullptr;
}

const Semantics* semanticsOf(const Decoded& decoded) {
  for (const auto table : kSemanticTables) {
    if (const Semantics* semantics = rowIn(table(), decoded)) return semantics;
  }
  return nullptr;
}

/// Of EVEX, the stepper has masks on whole vectors in registers, and neither broadcasts nor rounding.
bool isExoticEvex(const Decoded& decoded) {
  const ZydisDecodedOperand& result = decoded.operands()[0];
  const bool isScalar = decoded.info.meta.isa_set == ZYDIS_ISA_SET_AVX512F_SCALAR;
  const bool isWholeVector = result.type == ZYDIS_OPERAND_TYPE_REGISTER && result.size >= 128;
  return decoded.info.raw.evex.b != 0 || (decoded.info.raw.evex.aaa != 0 && (!isWholeVector || isScalar));
}

/// Whether it needs something that the stepper does not model for any instruction.
bool isExotic(const Decoded& decoded) {
  const bool isEvex = decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX;
  return isEvex ? isExoticEvex(decoded) : decoded.info.encoding > ZYDIS_INSTRUCTION_ENCODING_VEX;
}

/// The whole register that this is a part of, or None for one that the guest does not have, such as `mm0`.
Reg wholeRegister(ZydisRegister reg) {
  if (decode::isVectorRegister(reg)) return vectorRegister(ZydisRegisterGetId(reg));
  if (reg >= ZYDIS_REGISTER_K0 && reg <= ZYDIS_REGISTER_K7) return maskRegister(reg - ZYDIS_REGISTER_K0);
  if (!decode::isGeneralRegister(reg)) return Reg::None;
  return generalRegister(ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, reg) - ZYDIS_REGISTER_RAX);
}

uint8_t sizeOfRegister(ZydisRegister reg) {
  return static_cast<uint8_t>(ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, reg) / 8);
}

// SSE wants a whole vector aligned, with a few exceptions. AVX only does in the moves that say so.
bool needsAlignment(const Decoded& decoded, const ZydisDecodedOperand& operand) {
  static constexpr std::array kLenient = {ZYDIS_MNEMONIC_MOVUPS,    ZYDIS_MNEMONIC_MOVUPD,    ZYDIS_MNEMONIC_MOVDQU,
                                          ZYDIS_MNEMONIC_LDDQU,     ZYDIS_MNEMONIC_PCMPESTRI, ZYDIS_MNEMONIC_PCMPESTRM,
                                          ZYDIS_MNEMONIC_PCMPISTRI, ZYDIS_MNEMONIC_PCMPISTRM};
  static constexpr std::array kStrict = {ZYDIS_MNEMONIC_VMOVAPS,  ZYDIS_MNEMONIC_VMOVAPD,  ZYDIS_MNEMONIC_VMOVDQA,
                                         ZYDIS_MNEMONIC_VMOVNTPS, ZYDIS_MNEMONIC_VMOVNTPD, ZYDIS_MNEMONIC_VMOVNTDQ,
                                         ZYDIS_MNEMONIC_VMOVNTDQA};
  if (operand.size < 128) return false;
  const bool isSse = decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY;
  return isSse ? !decoded.isAmong(kLenient) : decoded.isAmong(kStrict);
}

Access accessOf(const Decoded& decoded, const ZydisDecodedOperand& operand, uint64_t end) {
  const ZydisDecodedOperandMem& memory = operand.mem;
  const auto size = static_cast<uint8_t>(memory.type == ZYDIS_MEMOP_TYPE_AGEN ? 0 : operand.size / 8);
  const bool isRelative = memory.base == ZYDIS_REGISTER_RIP || memory.base == ZYDIS_REGISTER_EIP;
  return {.base = wholeRegister(memory.base),
          .index = wholeRegister(memory.index),
          .scale = memory.scale,
          .size = size,
          .alignment = needsAlignment(decoded, operand) ? size : uint8_t{1},
          .reads = (operand.actions & ZYDIS_OPERAND_ACTION_MASK_READ) != 0,
          .writes = (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0,
          .displacement = memory.disp.value + (isRelative ? end : 0)};
}

/// Translates one operand. What an instruction has at most one of, an address or an immediate, goes into `instruction`.
std::optional<Operand> operandOf(const Decoded& decoded, const ZydisDecodedOperand& operand, Instruction& instruction) {
  if (operand.type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
    // Zydis has already extended it to 64 bits, and the result's width will cut it down.
    instruction.immediate = operand.imm.value.u + (operand.imm.is_relative ? instruction.end : 0);
    return Operand{Operand::Is::Immediate, 0, 8, 64, lowMask(64)};
  }
  if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY && operand.size <= 8 * sizeof(guest::VectorBits)) {
    instruction.access = accessOf(decoded, operand, instruction.end);
    // A gather's operand is as large as the vector of its indexes.
    const bool isGathered = operand.mem.type == ZYDIS_MEMOP_TYPE_VSIB;
    const uint8_t size = isGathered ? sizeOfRegister(operand.mem.index) : instruction.access.size;
    return Operand{Operand::Is::Memory, 0, size, operand.size, lowMask(operand.size)};
  }
  const Reg reg = operand.type == ZYDIS_OPERAND_TYPE_REGISTER ? wholeRegister(operand.reg.value) : Reg::None;
  if (reg == Reg::None) return std::nullopt;
  static constexpr std::array kByClass = {Operand::Is::General, Operand::Is::Vector, Operand::Is::Mask};
  const bool isHighByte = operand.reg.value >= ZYDIS_REGISTER_AH && operand.reg.value <= ZYDIS_REGISTER_BH;
  return Operand{isHighByte ? Operand::Is::HighByte : kByClass[static_cast<size_t>(classOf(reg))],
                 static_cast<uint8_t>(numberOf(reg)), sizeOfRegister(operand.reg.value), operand.size,
                 lowMask(operand.size)};
}

bool translateOperands(const Decoded& decoded, size_t arity, Instruction& instruction) {
  // The address in a long nop or a hint only takes up room.
  if (arity == 0) return true;
  const std::vector<ZydisDecodedOperand> operands = decoded.dataOperands();
  const bool repeatsFirst = !operands.empty() && operands.size() + 1 == arity;
  if (!repeatsFirst && operands.size() != arity) return false;
  for (size_t i = 0; i < arity; ++i) {
    const auto operand = operandOf(decoded, operands[repeatsFirst && i > 0 ? i - 1 : i], instruction);
    if (!operand) return false;
    instruction.operands[i] = *operand;
  }
  return true;
}

void translatePrefixes(const Decoded& decoded, Instruction& instruction) {
  instruction.width = decoded.info.operand_width;
  instruction.access.isNarrow = decoded.info.address_width == 32;
  // Linux leaves the base of gs at 0, where those of the other segments always are.
  instruction.access.usesFs = decoded.has(ZYDIS_ATTRIB_HAS_SEGMENT_FS);
  if (decoded.has(ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE)) instruction.repeat = Repeat::WhileEqual;
  if (decoded.has(ZYDIS_ATTRIB_HAS_REPNE)) instruction.repeat = Repeat::WhileUnequal;
  instruction.isLegacy = decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY;
  if (decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX) {
    instruction.mask = decoded.info.raw.evex.aaa;
    instruction.zeroes = decoded.info.raw.evex.z != 0;
  }
}

/// The status flags that it must find defined. Zydis also lists those that are only copied, and the ZF that a `repe`
/// has set itself.
Flags flagsTestedBy(const Decoded& decoded) {
  static constexpr std::array kCopiers = {ZYDIS_MNEMONIC_PUSHF, ZYDIS_MNEMONIC_PUSHFQ, ZYDIS_MNEMONIC_LAHF,
                                          ZYDIS_MNEMONIC_SYSCALL};
  if (decoded.isAmong(kCopiers) || decoded.info.meta.category == ZYDIS_CATEGORY_STRINGOP) return 0;
  return decoded.info.cpu_flags != nullptr ? decoded.info.cpu_flags->tested & kStatusFlags : 0;
}

}  // namespace

std::optional<Instruction> translate(std::span<const uint8_t> bytes, uint64_t address) {
  const std::optional<Decoded> decoded = decode::decodeFirst(bytes);
  if (!decoded || isExotic(*decoded)) return std::nullopt;
  const Semantics* semantics = semanticsOf(*decoded);
  if (semantics == nullptr) return std::nullopt;
  Instruction instruction = {.address = address, .end = address + decoded->info.length, .execute = semantics->execute};
  if (!translateOperands(*decoded, semantics->arity, instruction)) return std::nullopt;
  if (semantics == rowIn(memorySemantics(), *decoded)) instruction.access.size = 0;
  translatePrefixes(*decoded, instruction);
  instruction.variant = static_cast<uint8_t>(decoded->condition().value_or(semantics->variant));
  if (decoded->info.mnemonic == ZYDIS_MNEMONIC_ENTER) {
    instruction.immediate = decoded->operands()[0].imm.value.u;
    instruction.variant = static_cast<uint8_t>(decoded->operands()[1].imm.value.u);
  }
  instruction.tested = flagsTestedBy(*decoded);
  return instruction;
}

}  // namespace spillway::stepper
