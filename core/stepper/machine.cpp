#include "core/stepper/machine.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/check.h"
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

std::string placeOf(uint64_t address, const Code& code) {
  const auto offset = static_cast<uint32_t>(std::min(address - code.range().address, code.range().size));
  const auto instruction = decode::instructionAt(code.bytes(), offset, decode::Syntax::Intel);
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
    : cpu_(image, launch.registers), vm_(image, launch, cpu_.memory), next_(instructionAtRip()) {
  cpu_.calls.push({0, launch.registers.rip, launch.registers[Reg::Rsp]});
}

void Machine::run(uint64_t fuel, uint64_t lastStep) {
  const uint64_t lastWork = cpu_.work + std::min(fuel, UINT64_MAX - cpu_.work);
  while (!outcome_ && cpu_.work < lastWork && cpu_.steps < lastStep) {
    const uint64_t nextChange = planned_.empty() ? UINT64_MAX : planned_.back().step;
    vm_.isInterpreting() ? interpret() : runInstructions(lastWork, std::min(lastStep, nextChange));
    if (cpu_.steps == nextChange) makeDueChanges();
  }
}

void Machine::plan(CodeChange change) {
  require(change.step >= cpu_.steps, "a change to the code is planned for the past");
  const auto isLater = [&](const CodeChange& other) { return other.step > change.step; };
  const auto place = std::partition_point(planned_.begin(), planned_.end(), isLater);
  planned_.insert(place, std::move(change));
  makeDueChanges();
}

void Machine::makeDueChanges() {
  for (; !planned_.empty() && planned_.back().step == cpu_.steps; planned_.pop_back()) {
    cpu_.memory.changeCode(planned_.back().address, planned_.back().bytes);
    if (next_ != nullptr) next_ = instructionAtRip();
  }
}

void Machine::runInstructions(uint64_t lastWork, uint64_t lastStep) {
  const Instruction* next = next_;
  while (next != nullptr && cpu_.work < lastWork && cpu_.steps < lastStep) {
    const Instruction& instruction = *next;
    previousRip_ = instruction.address;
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
    return nullptr;
  }
  const std::optional<RuntimeEntry> entry = cpu_.memory.layout().entryAt(cpu_.registers.rip);
  if (!entry) return last.successor = instructionAtRip();
  // What follows the runtime is not remembered, so a successor is always of its own version of the code.
  serve(*entry, last.address);
  return outcome_ || vm_.isInterpreting() ? nullptr : instructionAtRip();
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
  previousRip_ = 0;
  cpu_.written = {};
  enterVm([&](guest::Memory& memory) { return vm_.interpret(1, cpu_.registers, memory); });
  cpu_.work += vm_.interpreter()->fuelSpent();
  if (outcome_ || vm_.isInterpreting()) return;
  const bool hasCalled = cpu_.registers[Reg::Rsp] < rsp;
  if (hasCalled)
    cpu_.calls.push(
        {cpu_.memory.layout().addressOf(RuntimeEntry::Resume), cpu_.registers.rip, cpu_.registers[Reg::Rsp]});
  next_ = instructionAtRip();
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

void Machine::serve(RuntimeEntry entry, uint64_t caller) {
  enterVm([&](guest::Memory& memory) { return vm_.serve(entry, cpu_.registers, memory); });
  if (!outcome_ || entry == RuntimeEntry::Exit) return;
  // The run ends at the call, with its frame as it was.
  cpu_.registers.rip = caller;
  cpu_.registers[Reg::Rsp] += sizeof(uint64_t);
}

Outcome Machine::outcomeOfException() const {
  const uint64_t rip = cpu_.registers.rip;
  const bool isStray = cpu_.exception == Exception::StrayRead || cpu_.exception == Exception::StrayWrite;
  if (isStray && cpu_.memory.image().guardPage().contains(cpu_.exceptionAddress))
    return Outcome::trapped(Trap::StackOverflow, rip);
  Outcome fault = Outcome::fault(fmt::format("the stepper stopped at {}: {}", placeOf(rip, cpu_.memory.code()),
                                             describe(cpu_.exception, cpu_.exceptionAddress)));
  fault.address = rip;
  return fault;
}

size_t Machine::bytesBeyond(const Machine& other) const {
  const size_t interpreted = vm_.interpreter() ? vm_.interpreter()->bytesUsed() : 0;
  size_t planned = 0;
  for (const CodeChange& change : planned_) planned += sizeof change + change.bytes.size();
  return sizeof(Machine) + interpreted + planned + sizeof(MemoryRange) * writtenByVm_.size() +
         cpu_.memory.bytesBeyond(other.cpu_.memory) + cpu_.calls.bytesBeyond(other.cpu_.calls);
}

}  // namespace spillway::stepper
