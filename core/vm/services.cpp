#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/fused.h"
#include "core/base/limits.h"
#include "core/runtime/objects.h"
#include "core/vm/calls.h"
#include "core/vm/vm.h"

namespace spillway::vm {
namespace {

bool holdsSameBits(Reg reg, const guest::Registers& before, const guest::Registers& after) {
  if (classOf(reg) == RegisterClass::General) return before[reg] == after[reg];
  const guest::VectorBits& old = before.vector[numberOf(reg)];
  return std::equal(old.begin(), old.begin() + 2, after.vector[numberOf(reg)].begin());
}

/// What the code has done against the calling convention, or nothing.
std::string breachOfConvention(const guest::Launch& launch, const guest::Registers& atExit) {
  if (atExit[Reg::Rsp] != launch.registers[Reg::Rsp] + kWordSize) return "the code returned with a wrong rsp";
  for (const Reg reg : launch.preserved) {
    if (!holdsSameBits(reg, launch.registers, atExit)) return fmt::format("the code did not preserve {}", nameOf(reg));
  }
  return "";
}

std::optional<std::string> textAt(uint64_t address, const guest::Memory& memory) {
  const uint64_t length = memory.bits(address, sizeof(uint32_t));
  if (length > 2 * uint64_t{limits::kSourceBytes}) return std::nullopt;
  std::string text(static_cast<size_t>(length), '\0');
  if (!memory.read(address + sizeof(uint32_t), {reinterpret_cast<uint8_t*>(text.data()), text.size()}))
    return std::nullopt;
  return text;
}

// Hosts differ in the NaN that they make, so it is replaced.
template <class Float, class Bits>
void multiplyAndAdd(guest::Registers& registers) {
  const auto argument = [&](Reg reg) { return bitCast<Float>(static_cast<Bits>(registers[reg])); };
  const Float result = fusedMultiplyAdd(argument(Reg::Xmm0), argument(Reg::Xmm1), argument(Reg::Xmm2));
  registers[Reg::Xmm0] = bitCast<Bits>(std::isnan(result) ? std::numeric_limits<Float>::quiet_NaN() : result);
}

}  // namespace

Vm::Ending Vm::provide(RuntimeEntry entry, Guest guest) {
  switch (entry) {
    case RuntimeEntry::TrapUser:
      return Outcome::trapped(Trap::User);
    case RuntimeEntry::TrapDivZero:
      return Outcome::trapped(Trap::DivZero);
    case RuntimeEntry::TrapBounds:
      return Outcome::trapped(Trap::Bounds);
    case RuntimeEntry::TrapNull:
      return Outcome::trapped(Trap::Null);
    case RuntimeEntry::TrapNegativeLength:
      return Outcome::trapped(Trap::NegativeLength);
    case RuntimeEntry::Allocate:
      return allocate(guest);
    case RuntimeEntry::Collect:
      heap_.collect(guest.memory, rootsOf(guest));
      return heap_.isBroken() ? Ending(heap_.refusal()) : std::nullopt;
    case RuntimeEntry::FmaSingle:
      multiplyAndAdd<float, uint32_t>(guest.registers);
      return std::nullopt;
    case RuntimeEntry::FmaDouble:
      multiplyAndAdd<double, uint64_t>(guest.registers);
      return std::nullopt;
    default:
      return print(entry, guest);
  }
}

Vm::Ending Vm::allocate(Guest guest) {
  const uint64_t request = image_->layout.inThread(ThreadField::Request);
  const uint64_t classWord = guest.memory.word(request);
  if (!isClassWord(classWord, image_->metadata.classes.size()))
    return Outcome::fault(fmt::format("the runtime was asked for an object of the class {:#x}", classWord));
  const auto type = static_cast<Type>(classWord);
  const auto length = static_cast<uint32_t>(guest.memory.word(image_->layout.inThread(ThreadField::RequestLength)));
  ++stubAllocations_;
  const std::optional<uint64_t> object = heap_.allocate(type, length, guest.memory, rootsOf(guest));
  if (!object) return heap_.refusal();
  guest.memory.setWord(request, *object);
  return std::nullopt;
}

Vm::Ending Vm::print(RuntimeEntry entry, Guest guest) {
  if (entry == RuntimeEntry::PrintInteger) {
    output_.printInteger(static_cast<int64_t>(guest.registers[kRuntimeArgument]));
  } else if (entry == RuntimeEntry::PrintSingle) {
    output_.printSingle(bitCast<float>(static_cast<uint32_t>(guest.registers[kRuntimeFloatArgument])));
  } else if (entry == RuntimeEntry::PrintDouble) {
    output_.printDouble(bitCast<double>(guest.registers[kRuntimeFloatArgument]));
  } else if (const std::optional<std::string> text = textAt(guest.registers[kRuntimeArgument], guest.memory)) {
    output_.printText(*text);
  } else {
    return Outcome::fault("print was given a stray address");
  }
  return output_.overflowed() ? Ending(Outcome{.status = Status::OutputLimit}) : std::nullopt;
}

// Every run doubles as a test of the calling convention. But a program that has overwritten a saved register has
// returned all the same.
Outcome Vm::exit(Guest guest) const {
  Outcome outcome = Outcome::returned(takeResult(launch_->result, guest.registers, guest.memory));
  outcome.message = breachOfConvention(*launch_, guest.registers);
  if (!outcome.message.empty() && !image_->metadata.mayMisbehave) return Outcome::fault(outcome.message);
  return outcome;
}

RootWalk Vm::rootsOf(Guest guest) {
  return [this, guest](Collector& collector) {
    const MachineStack stack = {launch_->registers[Reg::Rsp], waiting_};
    stack.updateRoots(collector, image_->metadata, guest.registers, guest.memory);
    if (interpreter_) interpreter_->updateRoots(collector);
    collector.update(exception_);
    loans_.updateRoots(collector);
  };
}

Counters Vm::counters(const guest::Memory& memory) const {
  const auto raised = [&](Counter counter) { return memory.word(image_->layout.inThread(counter)); };
  return {raised(Counter::TlabSeqInit),
          raised(Counter::TlabLoopInit),
          raised(Counter::TlabBulkInit),
          stubAllocations_,
          deopts_,
          heap_.collections()};
}

Outcome Vm::conclude(Outcome outcome, const guest::Memory& memory) const {
  if (outcome.status == Status::Fault && image_->metadata.mayMisbehave) {
    outcome.status = Status::Trapped;
    outcome.trap = Trap::BadAccess;
    outcome.message = "it has overwritten what the runtime relies on: " + outcome.message;
  }
  outcome.output = output_.text();
  outcome.errors = errors();
  outcome.counters = counters(memory);
  outcome.arrays = loans_.readBack(outcome, launch_->result.type, memory);
  return outcome;
}

}  // namespace spillway::vm
