#include "core/convention/effects.h"

#include <algorithm>

#include "core/base/bits.h"
#include "core/runtime/guest.h"

namespace spillway::convention {
namespace {

using decode::Decoded;

constexpr uint8_t kXmmSize = 16;
constexpr uint8_t kZmmSize = sizeof(WideBits);
constexpr uint8_t kGeneralSize = sizeof(uint64_t);

/// `ah` is within the lowest two bytes. Any register that is not the guest's, such as rip, is none.
Part partOf(ZydisRegister reg) {
  const auto size = static_cast<uint8_t>(ZydisRegisterGetWidth(ZYDIS_MACHINE_MODE_LONG_64, reg) / 8);
  if (decode::isVectorRegister(reg)) return {vectorRegister(ZydisRegisterGetId(reg)), size};
  if (reg >= ZYDIS_REGISTER_K0 && reg <= ZYDIS_REGISTER_K7) return {maskRegister(reg - ZYDIS_REGISTER_K0), size};
  if (!decode::isGeneralRegister(reg)) return {};
  const bool isHighByte = reg >= ZYDIS_REGISTER_AH && reg <= ZYDIS_REGISTER_BH;
  return {generalRegister(ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, reg) - ZYDIS_REGISTER_RAX),
          isHighByte ? uint8_t{2} : size};
}

Effects::Is kindOfInstruction(const Decoded& decoded) {
  using enum Effects::Is;
  if (decoded.info.mnemonic == ZYDIS_MNEMONIC_SYSCALL) return SystemCall;
  if (decoded.info.mnemonic == ZYDIS_MNEMONIC_VZEROUPPER) return ClearsUppers;
  switch (decoded.info.meta.category) {
    case ZYDIS_CATEGORY_CALL:
      return Call;
    case ZYDIS_CATEGORY_RET:
      return Return;
    case ZYDIS_CATEGORY_COND_BR:
    case ZYDIS_CATEGORY_UNCOND_BR:
      return Jump;
    case ZYDIS_CATEGORY_STRINGOP:
      return decoded.has(ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE) ? Repeated : Plain;
    default:
      return Plain;
  }
}

bool touchesNothing(const Decoded& decoded) {
  const ZydisInstructionCategory category = decoded.info.meta.category;
  return category == ZYDIS_CATEGORY_NOP || category == ZYDIS_CATEGORY_WIDENOP || category == ZYDIS_CATEGORY_PREFETCH ||
         category == ZYDIS_CATEGORY_PREFETCHWT1;
}

void addInput(Part part, Effects& effects) {
  if (part.reg == Reg::None) return;
  effects.mentioned.add(part.reg);
  for (Part& input : effects.inputs) {
    if (input.reg != part.reg) continue;
    input.size = std::max(input.size, part.size);
    return;
  }
  effects.inputs.push_back(part);
}

void addOutput(Part part, Effects& effects) {
  if (!effects.written.contains(part.reg)) effects.outputs.push_back(part);
  effects.mentioned.add(part.reg);
  effects.written.add(part.reg);
}

// SSE may keep any part of an xmm, and always keeps what is above it. VEX clears that.
void addRegister(const Decoded& decoded, const ZydisDecodedOperand& operand, Effects& effects) {
  const Part part = partOf(operand.reg.value);
  if (part.reg == Reg::None) return;
  if ((operand.actions & ZYDIS_OPERAND_ACTION_MASK_READ) != 0) addInput(part, effects);
  if ((operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) == 0) return;
  const bool isVector = classOf(part.reg) == RegisterClass::Vector;
  const bool isSse = isVector && decoded.info.encoding == ZYDIS_INSTRUCTION_ENCODING_LEGACY;
  const Part whole = {part.reg, isSse ? kXmmSize : isVector ? kZmmSize : kGeneralSize};
  if (isSse || part.size < 4 || (operand.actions & ZYDIS_OPERAND_ACTION_CONDWRITE) != 0) addInput(whole, effects);
  addOutput(whole, effects);
}

// Zydis gives what is pushed the address that rsp has before, and so it does with an operand of `pop`.
int64_t stackAdjustmentFor(const Decoded& decoded, const ZydisDecodedOperand& operand) {
  if (operand.mem.base != ZYDIS_REGISTER_RSP || (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) == 0) return 0;
  if (operand.visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN) return -(operand.size / 8);
  return decoded.info.meta.category == ZYDIS_CATEGORY_POP ? operand.size / 8 : 0;
}

void addMemory(const Decoded& decoded, const ZydisDecodedOperand& operand, uint64_t end, Effects& effects) {
  const ZydisDecodedOperandMem& memory = operand.mem;
  const Part base = partOf(memory.base);
  const Part index = partOf(memory.index);
  if (memory.type == ZYDIS_MEMOP_TYPE_AGEN) {
    addInput(base, effects);
    addInput(index, effects);
  }
  // A gather has an address for each lane, and is not followed.
  if (memory.type != ZYDIS_MEMOP_TYPE_MEM || operand.size > 8 * kZmmSize) return;
  const uint64_t origin = memory.base == ZYDIS_REGISTER_RIP ? end : 0;
  effects.memory.push_back({.base = base,
                            .index = index,
                            .scale = memory.scale,
                            .size = static_cast<uint8_t>(operand.size / 8),
                            .addressWidth = base.size == kGeneralSize ? uint8_t{64} : decoded.info.address_width,
                            .reads = (operand.actions & ZYDIS_OPERAND_ACTION_MASK_READ) != 0,
                            .writes = (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0,
                            .isInThread = memory.segment == ZYDIS_REGISTER_FS,
                            .displacement = origin + memory.disp.value + stackAdjustmentFor(decoded, operand)});
  for (const Part part : {base, index}) {
    if (part.reg != Reg::None) effects.mentioned.add(part.reg);
  }
}

void noteCopy(const Decoded& decoded, Effects& effects) {
  const ZydisInstructionCategory category = decoded.info.meta.category;
  if (category != ZYDIS_CATEGORY_DATAXFER && category != ZYDIS_CATEGORY_PUSH) return;
  const ZydisDecodedOperand* reg = decoded.operandOfType(ZYDIS_OPERAND_TYPE_REGISTER);
  if (reg == nullptr || effects.memory.size() != 1) return;
  const MemoryOperand& memory = effects.memory.front();
  if (memory.writes && !memory.reads) effects.stored = {partOf(reg->reg.value).reg, memory.size};
  effects.loadsCanary = memory.reads && memory.isInThread && memory.displacement == guest::kCanaryOffset;
}

}  // namespace

guest::MemoryRange MemoryOperand::rangeIn(const guest::Registers& registers, const guest::Layout& layout) const {
  uint64_t address = displacement;
  if (base.reg != Reg::None) address += registers[base.reg];
  if (index.reg != Reg::None) address += registers[index.reg] * scale;
  return {zeroExtend(address, addressWidth) + (isInThread ? layout.fsBase() : 0), size};
}

Effects effectsOf(const Decoded& decoded, uint64_t address) {
  Effects effects = {.is = kindOfInstruction(decoded)};
  if (touchesNothing(decoded)) return effects;
  for (const ZydisDecodedOperand& operand : decoded.allOperands()) {
    if (operand.type == ZYDIS_OPERAND_TYPE_REGISTER) addRegister(decoded, operand, effects);
    if (operand.type == ZYDIS_OPERAND_TYPE_MEMORY) addMemory(decoded, operand, address + decoded.info.length, effects);
  }
  if (decoded.info.mnemonic == ZYDIS_MNEMONIC_VZEROALL) {
    for (const Reg reg : RegisterSet::range(Reg::Xmm0, Reg::Xmm15)) addOutput({reg, kZmmSize}, effects);
  }
  if (effects.is == Effects::Is::SystemCall) addOutput({Reg::Rax, kGeneralSize}, effects);
  if (const ZydisAccessedFlags* flags = decoded.info.cpu_flags; effects.is != Effects::Is::SystemCall) {
    effects.tested = flags->tested & stepper::kStatusFlags;
    effects.changed = (flags->modified | flags->set_0 | flags->set_1 | flags->undefined) & stepper::kStatusFlags;
  }
  effects.isIndirect = decoded.operandOfType(ZYDIS_OPERAND_TYPE_IMMEDIATE) == nullptr;
  noteCopy(decoded, effects);
  return effects;
}

}  // namespace spillway::convention
