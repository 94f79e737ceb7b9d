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

const Semantics* semanticsOf(const Decoded& decoded) {
  const ZydisMnemonic family = familyOf(decoded);
  for (const std::span<const Semantics> table :
       {controlSemantics(), integerSemantics(), floatSemantics(), packedSemantics(), shuffleSemantics(),
        widthSemantics(), maskSemantics()}) {
    for (const Semantics& semantics : table) {
      if (semantics.mnemonic == family && (semantics.covers == nullptr || semantics.covers(decoded))) return &semantics;
    }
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
  return decoded.has(ZYDIS_ATTRIB_HAS_SEGMENT_FS | ZYDIS_ATTRIB_HAS_SEGMENT_GS) || decoded.info.address_width != 64 ||
         (isEvex ? isExoticEvex(decoded) : decoded.info.encoding > ZYDIS_INSTRUCTION_ENCODING_VEX);
}

/// The whole register that this is the low part of, or None for one that the guest does not have, such as `ah`.
Reg wholeRegister(ZydisRegister reg) {
  if (reg >= ZYDIS_REGISTER_XMM0 && reg <= ZYDIS_REGISTER_ZMM31) return vectorRegister(ZydisRegisterGetId(reg));
  if (reg >= ZYDIS_REGISTER_K0 && reg <= ZYDIS_REGISTER_K7) return maskRegister(reg - ZYDIS_REGISTER_K0);
  const bool isHighByte = reg >= ZYDIS_REGISTER_AH && reg <= ZYDIS_REGISTER_BH;
  if (reg < ZYDIS_REGISTER_AL || reg > ZYDIS_REGISTER_R15 || isHighByte) return Reg::None;
  return generalRegister(ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, reg) - ZYDIS_REGISTER_RAX);
}

// SSE wants a whole vector aligned, unless the mnemonic says "unaligned". AVX only does where it says "aligned".
bool needsAlignment(const Decoded& decoded, const ZydisDecodedOperand& operand) {
  if (operand.size < 128) return false;
  const bool isSse = decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY;
  return isSse ? decoded.info.mnemonic != ZYDIS_MNEMONIC_MOVUPS : decoded.info.mnemonic == ZYDIS_MNEMONIC_VMOVAPS;
}

Access accessOf(const Decoded& decoded, const ZydisDecodedOperand& operand, uint64_t end) {
  const ZydisDecodedOperandMem& memory = operand.mem;
  const auto size = static_cast<uint8_t>(memory.type == ZYDIS_MEMOP_TYPE_AGEN ? 0 : operand.size / 8);
  return {.base = wholeRegister(memory.base),
          .index = wholeRegister(memory.index),
          .scale = memory.scale,
          .size = size,
          .alignment = needsAlignment(decoded, operand) ? size : uint8_t{1},
          .reads = (operand.actions & ZYDIS_OPERAND_ACTION_MASK_READ) != 0,
          .writes = (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0,
          .displacement = memory.disp.value + (memory.base == ZYDIS_REGISTER_RIP ? end : 0)};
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
    return Operand{Operand::Is::Memory, 0, instruction.access.size, operand.size, lowMask(operand.size)};
  }
  const Reg reg = operand.type == ZYDIS_OPERAND_TYPE_REGISTER ? wholeRegister(operand.reg.value) : Reg::None;
  if (reg == Reg::None) return std::nullopt;
  static constexpr std::array kByClass = {Operand::Is::General, Operand::Is::Vector, Operand::Is::Mask};
  const auto size = static_cast<uint8_t>(ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, operand.reg.value) / 8);
  return Operand{kByClass[static_cast<size_t>(classOf(reg))], static_cast<uint8_t>(numberOf(reg)), size, operand.size,
                 lowMask(operand.size)};
}

bool translateOperands(const Decoded& decoded, size_t arity, Instruction& instruction) {
  // The address in a long nop only takes up room.
  if (decoded.info.mnemonic == ZYDIS_MNEMONIC_NOP) return true;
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

}  // namespace

std::optional<Instruction> translate(std::span<const uint8_t> bytes, uint64_t address) {
  const std::optional<Decoded> decoded = decode::decodeFirst(bytes);
  const Semantics* semantics = decoded && !isExotic(*decoded) ? semanticsOf(*decoded) : nullptr;
  if (semantics == nullptr) return std::nullopt;
  Instruction instruction = {.address = address, .end = address + decoded->info.length, .execute = semantics->execute};
  if (!translateOperands(*decoded, semantics->arity, instruction)) return std::nullopt;
  instruction.isLegacy = decoded->info.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY;
  if (decoded->info.encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX) {
    instruction.mask = decoded->info.raw.evex.aaa;
    instruction.zeroes = decoded->info.raw.evex.z != 0;
  }
  if (const auto condition = decoded->condition()) {
    instruction.condition = static_cast<uint8_t>(*condition);
    instruction.tested = decoded->info.cpu_flags->tested;
  }
  return instruction;
}

}  // namespace spillway::stepper
