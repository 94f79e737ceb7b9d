#include "core/runtime/runtime.h"

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/base/limits.h"

namespace spillway {
namespace {

template <class Value>
std::optional<Value> load(const guest::Memory& memory, uint64_t address) {
  std::array<uint8_t, sizeof(Value)> bytes{};
  if (!memory.read(address, bytes)) return std::nullopt;
  return bitCast<Value>(bytes);
}

void storeWord(guest::Memory& memory, uint64_t address, uint64_t word) {
  require(memory.write(address, bitCast<std::array<uint8_t, 8>>(word)), "the engine has not mapped guest memory");
}

bool holdsSameBits(Reg reg, const guest::Registers& before, const guest::Registers& after) {
  if (classOf(reg) == RegisterClass::General) return before[reg] == after[reg];
  // No convention preserves more of a vector register than its xmm.
  return before[reg] == after[reg] && before.whole(reg)[1] == after.whole(reg)[1];
}

}  // namespace

Runtime::Runtime(const guest::Launch& launch, guest::Memory& memory)
    : atEntry_(launch.registers), preserved_(launch.preserved), result_(launch.result) {
  for (size_t i = 0; i < kRuntimeEntryCount; ++i) {
    const auto entry = static_cast<RuntimeEntry>(i);
    storeWord(memory, guest::kThread + threadOffsetOf(entry), guest::addressOf(entry));
  }
  for (size_t i = 0; i < launch.stack.size(); ++i) storeWord(memory, atEntry_[Reg::Rsp] + 8 * i, launch.stack[i]);
}

std::optional<Outcome> Runtime::serve(RuntimeEntry entry, guest::Registers& registers, guest::Memory& memory) {
  if (entry == RuntimeEntry::Exit) return conclude(leave(registers));
  const auto returnAddress = load<uint64_t>(memory, registers[Reg::Rsp]);
  if (!returnAddress) return conclude(Outcome::fault("the runtime was called with rsp outside the stack"));
  if (auto outcome = dispatch(entry, registers, memory)) {
    outcome->address = *returnAddress - 1;
    return conclude(std::move(*outcome));
  }
  registers.rip = *returnAddress;
  registers[Reg::Rsp] += 8;
  return std::nullopt;
}

Outcome Runtime::conclude(Outcome outcome) const {
  outcome.output = output_.text();
  return outcome;
}

std::optional<Outcome> Runtime::dispatch(RuntimeEntry entry, const guest::Registers& registers,
                                         const guest::Memory& memory) {
  switch (entry) {
    case RuntimeEntry::Exit:
      internalFault("leaving is not a call");
    case RuntimeEntry::TrapUser:
      return Outcome::trapped(Trap::User);
    case RuntimeEntry::TrapDivZero:
      return Outcome::trapped(Trap::DivZero);
    case RuntimeEntry::TrapBounds:
      return Outcome::trapped(Trap::Bounds);
    case RuntimeEntry::PrintInteger:
      output_.printInteger(static_cast<int64_t>(registers[kRuntimeArgument]));
      break;
    case RuntimeEntry::PrintSingle:
      output_.printSingle(bitCast<float>(static_cast<uint32_t>(registers[kRuntimeFloatArgument])));
      break;
    case RuntimeEntry::PrintDouble:
      output_.printDouble(bitCast<double>(registers[kRuntimeFloatArgument]));
      break;
    case RuntimeEntry::PrintText:
      if (!printText(registers[kRuntimeArgument], memory)) return Outcome::fault("print was given a stray address");
      break;
  }
  if (output_.overflowed()) return Outcome{.status = Status::OutputLimit};
  return std::nullopt;
}

// Every run doubles as a test of the calling convention.
Outcome Runtime::leave(const guest::Registers& registers) const {
  if (registers[Reg::Rsp] != atEntry_[Reg::Rsp] + 8) return Outcome::fault("the code returned with a wrong rsp");
  for (const Reg reg : preserved_) {
    if (!holdsSameBits(reg, atEntry_, registers)) {
      return Outcome::fault(fmt::format("the code did not preserve {}", nameOf(reg)));
    }
  }
  return Outcome::returned(result_ == Reg::None ? 0 : registers[result_]);
}

bool Runtime::printText(uint64_t address, const guest::Memory& memory) {
  const auto length = load<uint32_t>(memory, address);
  if (!length || *length > 2 * limits::kSourceBytes) return false;
  std::string text(*length, '\0');
  if (!memory.read(address + sizeof(uint32_t), {reinterpret_cast<uint8_t*>(text.data()), text.size()})) return false;
  output_.printText(text);
  return true;
}

}  // namespace spillway
