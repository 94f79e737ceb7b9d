#include "shell/hardware/signal_reading.h"

#include <optional>

#include "core/base/bits.h"
#include "core/vm/system_calls.h"

namespace spillway::hardware {
namespace {

using stepper::Exception;
using stepper::Mishap;

// The CPU's numbers for its exceptions, and the bits of a page fault's error code.
constexpr uint64_t kDivideError = 0;
constexpr uint64_t kBreakpoint = 3;
constexpr uint64_t kPageFault = 14;
constexpr uint64_t kByWrite = 1 << 1;
constexpr uint64_t kByFetch = 1 << 4;

uint64_t contentsOf(ZydisRegister reg, std::span<const uint64_t> registers) {
  if (!decode::isGeneralRegister(reg)) return 0;
  return registers[ZydisRegisterGetLargestEnclosing(ZYDIS_MACHINE_MODE_LONG_64, reg) - ZYDIS_REGISTER_RAX];
}

std::span<const uint8_t> codeFrom(uint64_t address, const guest::Image& image) {
  if (!image.code().contains(address)) return {};
  return std::span(image.bytes).subspan(address - image.layout.code);
}

std::optional<uint64_t> targetOf(const decode::Decoded& jump, const protocol::Signal& signal) {
  if (jump.info.meta.category == ZYDIS_CATEGORY_RET) return signal.topOfStack;
  const ZydisDecodedOperand* named = jump.operandOfType(ZYDIS_OPERAND_TYPE_REGISTER);
  return named != nullptr ? std::optional(contentsOf(named->reg.value, signal.registers)) : std::nullopt;
}

// The CPU says no more than that something was not allowed, so the instruction has to tell what.
Mishap protectionFault(const protocol::Signal& signal, const guest::Image& image) {
  const std::span<const uint8_t> bytes = codeFrom(signal.rip, image);
  const std::optional<decode::Decoded> decoded = decode::decodeFirst(bytes);
  if (!decoded || stepper::exceptionForRefused(bytes) != Exception::UnknownInstruction)
    return {Exception::InvalidInstruction, signal.rip};

  std::optional<uint64_t> accessed;
  for (const ZydisDecodedOperand& operand : decoded->allOperands()) {
    if (operand.type != ZYDIS_OPERAND_TYPE_MEMORY) continue;
    accessed = addressOf(*decoded, operand.mem, signal.registers, signal.rip, image.layout);
    if (stepper::isCanonical(*accessed)) continue;
    const bool writes = (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) != 0;
    return {writes ? Exception::StrayWrite : Exception::StrayRead, signal.rip, accessed};
  }
  if (decoded->info.meta.branch_type != ZYDIS_BRANCH_TYPE_NONE)
    return {Exception::NotCode, signal.rip, targetOf(*decoded, signal)};
  return {accessed ? Exception::Misaligned : Exception::InvalidInstruction, signal.rip, accessed};
}

/// The `call` through a register that has just led to where there is no code, if one has. No other jump leaves a trace.
std::optional<uint64_t> callThatLedAstray(const protocol::Signal& signal, const guest::Image& image) {
  for (const uint64_t length : {2, 3}) {
    const uint64_t start = signal.topOfStack - length;
    const std::optional<decode::Decoded> call = decode::decodeFirst(codeFrom(start, image));
    if (!call || call->info.mnemonic != ZYDIS_MNEMONIC_CALL || call->info.length != length) continue;
    if (targetOf(*call, signal) == signal.rip) return start;
  }
  return std::nullopt;
}

Mishap pageFault(const protocol::Signal& signal, const guest::Image& image) {
  if ((signal.errorCode & kByFetch) != 0)
    return {Exception::NotCode, callThatLedAstray(signal, image).value_or(signal.rip), signal.rip};
  const bool writes = (signal.errorCode & kByWrite) != 0;
  return {writes ? Exception::StrayWrite : Exception::StrayRead, signal.rip, signal.address};
}

}  // namespace

uint64_t addressOf(const decode::Decoded& decoded, const ZydisDecodedOperandMem& operand,
                   std::span<const uint64_t> registers, uint64_t rip, const guest::Layout& layout) {
  const bool isRelative = ZydisRegisterGetClass(operand.base) == ZYDIS_REGCLASS_IP;
  const uint64_t base = isRelative ? rip + decoded.info.length : contentsOf(operand.base, registers);
  const uint64_t offset =
      base + contentsOf(operand.index, registers) * operand.scale + static_cast<uint64_t>(operand.disp.value);
  return zeroExtend(offset, decoded.info.address_width) + (operand.segment == ZYDIS_REGISTER_FS ? layout.fsBase() : 0);
}

// A breakpoint and a system call are reported from the instruction after them.
Mishap mishapOf(const protocol::Signal& signal, const guest::Image& image) {
  switch (signal.number) {
    case SIGSEGV:
    case SIGBUS:
      return signal.exception == kPageFault ? pageFault(signal, image) : protectionFault(signal, image);
    case SIGFPE:
      return {signal.exception == kDivideError ? Exception::Division : Exception::UnmaskedFloat, signal.rip};
    case SIGSYS:
      return {Exception::SystemCall, signal.rip - vm::kSystemCallLength};
    default:
      break;
  }
  const uint64_t instruction = signal.rip - (signal.number == SIGTRAP && signal.exception == kBreakpoint ? 1 : 0);
  if (!image.code().contains(instruction)) return {Exception::NotCode, instruction, instruction};
  return {Exception::InvalidInstruction, instruction};
}

}  // namespace spillway::hardware
