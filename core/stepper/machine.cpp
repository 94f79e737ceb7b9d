#include "core/stepper/machine.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/decode/listing.h"
#include "core/stepper/watched_memory.h"

namespace spillway::stepper {
namespace {

/// A call to the runtime is about as much work as this many steps.
constexpr uint64_t kWorkOfRuntimeCall = 8;

std::string describe(Exception exception, uint64_t address) {
  switch (exception) {
    case Exception::StrayRead:
      return fmt::format("a stray read of {:#x}", address);
    case Exception::StrayWrite:
      return fmt::format("a stray write to {:#x}", address);
    case Exception::Misaligned:
      return fmt::format("the address {:#x} is not aligned", address);
    case Exception::Division:
      return "a division by zero, or one that overflows";
    case Exception::UndefinedFlag:
      return "it tests a flag that an earlier instruction left undefined";
    case Exception::UnknownInstruction:
      return "it does not know this instruction";
    case Exception::NotCode:
    case Exception::None:
      break;
  }
  return "there is no code there";
}

std::string placeOf(uint64_t address, const guest::Image& image) {
  const auto offset = static_cast<uint32_t>(std::min<uint64_t>(address - guest::kCode, image.bytes.size()));
  const auto instruction = decode::instructionAt(image.bytes, offset, decode::Syntax::Intel);
  return instruction ? fmt::format("{:#x} ({})", address, instruction->text) : fmt::format("{:#x}", address);
}

}  // namespace

RegisterSet changedRegisters(const guest::Registers& before, const guest::Registers& after) {
  RegisterSet changed;
  // Most calls of the runtime change no vector, and one comparison shows that.
  const RegisterSet vectors = RegisterSet::range(Reg::Xmm0, Reg::Xmm31);
  for (const Reg reg : before.vector == after.vector ? RegisterSet() : vectors) {
    if (before.vector[numberOf(reg)] != after.vector[numberOf(reg)]) changed.add(reg);
  }
  for (const Reg reg : registersAt(Cpu::V4) - vectors) {
    if (before[reg] != after[reg]) changed.add(reg);
  }
  return changed;
}

Machine::Machine(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch)
    : code_(std::make_shared<Code>(image)),
      cpu_(image, launch.registers),
      vm_(image, launch, cpu_.memory),
      next_(&code_->at(launch.registers.rip)) {
  cpu_.calls.push({0, launch.registers.rip, launch.registers[Reg::Rsp]});
}

void Machine::run(uint64_t fuel, uint64_t lastStep) {
  const uint64_t lastWork = cpu_.work + std::min(fuel, UINT64_MAX - cpu_.work);
  while (!outcome_ && cpu_.work < lastWork && cpu_.steps < lastStep) {
    vm_.isInterpreting() ? interpret() : runInstructions(lastWork, lastStep);
  }
}

void Machine::runInstructions(uint64_t lastWork, uint64_t lastStep) {
  const Instruction* next = next_;
  while (next != nullptr && cpu_.work < lastWork && cpu_.steps < lastStep) {
    const Instruction& instruction = *next;
    cpu_.execute(instruction);
    next = instruction.successor;
    if (next == nullptr || next->address != cpu_.registers.rip || cpu_.exception != Exception::None) [[unlikely]] {
      next = leaveStraightPath(instruction);
    }
  }
  next_ = next;
}

/// Finds what follows an instruction that did not go where it went last time.
const Instruction* Machine::leaveStraightPath(const Instruction& last) {
  if (cpu_.exception != Exception::None) {
    cpu_.registers.rip = last.address;
    outcome_ = vm_.conclude(outcomeOfException(), cpu_.memory);
  } else if (const auto entry = guest::entryAt(cpu_.registers.rip)) {
    serve(*entry, last);
  }
  if (outcome_ || vm_.isInterpreting()) return nullptr;
  last.successor = &code_->at(cpu_.registers.rip);
  return last.successor;
}

template <class Action>
void Machine::enterVm(Action action) {
  const size_t printed = output().size();
  const guest::Registers before = cpu_.registers;
  WatchedMemory memory(cpu_.memory, writtenByVm_);
  outcome_ = action(memory);
  stepOfVm_ = cpu_.steps;
  cpu_.written = cpu_.written | changedRegisters(before, cpu_.registers);
  cpu_.work += kWorkOfRuntimeCall + memory.accesses() + (output().size() - printed) / kBytesPerUnitOfWork;
  if (!outcome_ || outcome_->status == Status::Returned) cpu_.calls.unwindTo(cpu_.registers[Reg::Rsp]);
}

void Machine::interpret() {
  const uint64_t rsp = cpu_.registers[Reg::Rsp];
  ++cpu_.steps;
  cpu_.written = {};
  enterVm([&](guest::Memory& memory) { return vm_.interpret(1, cpu_.registers, memory); });
  cpu_.work += vm_.interpreter()->fuelSpent();
  if (outcome_ || vm_.isInterpreting()) return;
  const bool hasCalled = cpu_.registers[Reg::Rsp] < rsp;
  if (hasCalled)
    cpu_.calls.push({guest::addressOf(RuntimeEntry::Resume), cpu_.registers.rip, cpu_.registers[Reg::Rsp]});
  next_ = &code_->at(cpu_.registers.rip);
}

std::vector<MemoryRange> Machine::lastWrites() const {
  std::vector<MemoryRange> ranges = stepOfVm_ == cpu_.steps ? writtenByVm_ : std::vector<MemoryRange>();
  if (cpu_.steps > 0 && cpu_.lastWrite.step == cpu_.steps) ranges.push_back(cpu_.lastWrite.range);
  return ranges;
}

bool Machine::hasJustWritten(MemoryRange bytes) const {
  const auto overlaps = [&](const MemoryRange& range) { return range.overlaps(bytes); };
  if (cpu_.lastWrite.step == cpu_.steps && overlaps(cpu_.lastWrite.range)) return true;
  return stepOfVm_ == cpu_.steps && std::any_of(writtenByVm_.begin(), writtenByVm_.end(), overlaps);
}

void Machine::serve(RuntimeEntry entry, const Instruction& caller) {
  enterVm([&](guest::Memory& memory) { return vm_.serve(entry, cpu_.registers, memory); });
  if (!outcome_ || entry == RuntimeEntry::Exit) return;
  // The run ends at the call, with its frame as it was.
  cpu_.registers.rip = caller.address;
  cpu_.registers[Reg::Rsp] += sizeof(uint64_t);
}

Outcome Machine::outcomeOfException() const {
  const uint64_t rip = cpu_.registers.rip;
  const guest::Image& image = cpu_.memory.image();
  const bool isStray = cpu_.exception == Exception::StrayRead || cpu_.exception == Exception::StrayWrite;
  if (isStray && image.isInGuardPage(cpu_.exceptionAddress)) return Outcome::trapped(Trap::StackOverflow, rip);
  Outcome fault = Outcome::fault(fmt::format("the stepper stopped at {}: {}", placeOf(rip, image),
                                             describe(cpu_.exception, cpu_.exceptionAddress)));
  fault.address = rip;
  return fault;
}

size_t Machine::bytesBeyond(const Machine& other) const {
  const size_t interpreted = vm_.interpreter() ? vm_.interpreter()->bytesUsed() : 0;
  return sizeof(Machine) + interpreted + sizeof(MemoryRange) * writtenByVm_.size() +
         cpu_.memory.bytesBeyond(other.cpu_.memory) + cpu_.calls.bytesBeyond(other.cpu_.calls);
}

}  // namespace spillway::stepper
