#include "core/stepper/machine.h"

#include <algorithm>
#include <utility>

#include "core/base/check.h"
#include "core/stepper/watched_memory.h"

namespace spillway::stepper {
namespace {

/// A call to the runtime is about as much work as this many steps.
constexpr uint64_t kWorkOfRuntimeCall = 8;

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

Machine::Machine(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch,
                 std::unique_ptr<Observer> observer)
    : cpu_(image, launch.registers),
      vm_(image, launch, cpu_.memory),
      observer_(std::move(observer)),
      next_(instructionAtRip()) {
  cpu_.calls.push({0, launch.registers.rip, launch.registers[Reg::Rsp]});
  const CodeRecord* callee = image->recordAt(launch.registers.rip);
  if (callee != nullptr && callee->isAssembly) cpu_.calls.keepOutermost();
}

void Machine::run(uint64_t fuel, uint64_t lastStep) {
  const uint64_t lastWork = cpu_.work + std::min(fuel, UINT64_MAX - cpu_.work);
  while (!outcome_ && cpu_.work < lastWork && cpu_.steps < lastStep) {
    const uint64_t nextChange = planned_.empty() ? UINT64_MAX : planned_.back().step;
    if (vm_.isInterpreting()) {
      interpret();
    } else if (next_ == nullptr) {
      serveAgain();
    } else if (observer_) {
      runInstructions<true>(lastWork, std::min(lastStep, nextChange));
    } else {
      runInstructions<false>(lastWork, std::min(lastStep, nextChange));
    }
    if (cpu_.steps == nextChange) makeDueChanges();
  }
  if (!outcome_) return;
  outcome_->steps = Steps{cpu_.steps, interpretedSteps_};
  outcome_->violations.assign(violations().begin(), violations().end());
}

Outcome Machine::timedOut() const {
  Outcome outcome = vm_.conclude({.status = Status::TimedOut}, cpu_.memory);
  outcome.violations.assign(violations().begin(), violations().end());
  return outcome;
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

template <bool IsObserved>
void Machine::runInstructions(uint64_t lastWork, uint64_t lastStep) {
  const Instruction* next = next_;
  while (next != nullptr && cpu_.work < lastWork && cpu_.steps < lastStep) {
    const Instruction& instruction = *next;
    previousRip_ = instruction.address;
    if constexpr (IsObserved) observer_->beforeInstruction(cpu_, instruction);
    cpu_.execute(instruction);
    if (IsObserved && cpu_.exception == Exception::None) observer_->afterInstruction(cpu_);
    next = instruction.successor;
    if (next == nullptr || next->address != cpu_.registers.rip || cpu_.exception != Exception::None) [[unlikely]] {
      next = leaveStraightPath(instruction);
    }
  }
  next_ = next;
}

/// Finds what follows an instruction that did not go where it went last time.
const Instruction* Machine::leaveStraightPath(const Instruction& last) {
  if (cpu_.exception == Exception::SystemCall && cpu_.memory.image().metadata.mayMisbehave)
    return serveSystemCall(last);
  if (cpu_.exception != Exception::None) {
    cpu_.registers.rip = last.address;
    outcome_ = vm_.conclude(outcomeOfException(), cpu_.memory);
    return nullptr;
  }
  if (cpu_.memory.code().range().contains(cpu_.registers.rip)) return last.successor = instructionAtRip();
  lastJump_ = last.address;
  // What follows the runtime is not remembered, so a successor is always of its own version of the code.
  if (const std::optional<RuntimeEntry> entry = entryAtRip()) serve(*entry, last.address);
  return nextAfterRuntime();
}

const Instruction* Machine::nextAfterRuntime() const {
  return outcome_ || vm_.isInterpreting() || entryAtRip() ? nullptr : instructionAtRip();
}

// One entry leads straight to another if `qsort` compares with `strcmp`, or if a return address is forged.
void Machine::serveAgain() {
  ++cpu_.steps;
  cpu_.written = {};
  serve(*entryAtRip(), lastJump_);
  next_ = nextAfterRuntime();
}

template <class Action>
void Machine::enterVm(Action action) {
  const size_t printed = output().size();
  const guest::Registers before = cpu_.registers;
  const uint64_t comparisons = vm_.comparisons();
  const bool wasInterpreting = vm_.isInterpreting();
  WatchedMemory memory(cpu_.memory, writtenByVm_, observer_.get());
  if (observer_) observer_->beforeRuntime(cpu_);
  outcome_ = action(memory);
  stepOfVm_ = cpu_.steps;
  cpu_.written = cpu_.written | changedRegisters(before, cpu_.registers);
  cpu_.work += kWorkOfRuntimeCall + memory.accesses() + (output().size() - printed) / kBytesPerUnitOfWork;
  if (outcome_ && !outcome_->hasExited) cpu_.calls.letOutermostGo();
  if (!outcome_ || outcome_->status == Status::Returned) cpu_.calls.unwindTo(cpu_.registers[Reg::Rsp]);
  const bool hasCompared = !outcome_ && vm_.comparisons() != comparisons;
  if (hasCompared) noteComparison();
  if (!observer_) return;
  const bool hasLeftInterpreter = wasInterpreting && !outcome_ && !vm_.isInterpreting();
  const bool hasCalled = hasCompared || (hasLeftInterpreter && cpu_.registers[Reg::Rsp] < before[Reg::Rsp]);
  observer_->afterRuntime(cpu_, {writtenByVm_, hasCalled, wasInterpreting || vm_.isInterpreting()});
}

// The library is never among the calls, so its comparison seems to be called from where the library was.
void Machine::noteComparison() {
  const guest::Layout& layout = cpu_.memory.layout();
  const uint64_t slot = skipLibraryFrames(cpu_.registers[Reg::Rsp], cpu_.memory);
  const uint64_t returnAddress = cpu_.memory.word(slot);
  uint64_t site = returnAddress - 1;
  if (returnAddress == layout.addressOf(RuntimeEntry::Resume)) site = returnAddress;
  if (returnAddress == layout.addressOf(RuntimeEntry::Exit)) site = 0;
  // A function that has jumped to the library is gone.
  cpu_.calls.unwindTo(slot + 1);
  cpu_.calls.push({site, cpu_.registers.rip, cpu_.registers[Reg::Rsp]});
}

const Instruction* Machine::serveSystemCall(const Instruction& call) {
  cpu_.exception = Exception::None;
  cpu_.written = {Reg::Rax, Reg::Rcx, Reg::R11};
  enterVm([&](guest::Memory& memory) { return vm_.serveSystemCall(cpu_.registers, memory); });
  if (outcome_) cpu_.registers.rip = call.address;
  return nextAfterRuntime();
}

void Machine::interpret() {
  const uint64_t rsp = cpu_.registers[Reg::Rsp];
  ++cpu_.steps;
  ++interpretedSteps_;
  previousRip_ = 0;
  cpu_.written = {};
  enterVm([&](guest::Memory& memory) { return vm_.interpret(1, cpu_.registers, memory); });
  cpu_.work += vm_.interpreter()->fuelSpent();
  if (outcome_ || vm_.isInterpreting()) return;
  const bool hasCalled = cpu_.registers[Reg::Rsp] < rsp;
  if (hasCalled)
    cpu_.calls.push(
        {cpu_.memory.layout().addressOf(RuntimeEntry::Resume), cpu_.registers.rip, cpu_.registers[Reg::Rsp]});
  next_ = nextAfterRuntime();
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
  if (!outcome_ || entry == RuntimeEntry::Exit || (outcome_->status == Status::Returned && !outcome_->hasExited))
    return;
  // The run ends at the call, with its frame as it was.
  const bool hasJumped = !cpu_.calls.empty() && cpu_.calls[cpu_.calls.size() - 1].rsp == cpu_.registers[Reg::Rsp];
  cpu_.registers.rip = entry == RuntimeEntry::Compared ? outcome_->address : caller;
  if (hasJumped && entry == RuntimeEntry::Library) return;
  cpu_.registers[Reg::Rsp] += sizeof(uint64_t);
}

// Where there is no code, there is no line either. The jump that led there has one.
Outcome Machine::outcomeOfException() const {
  const uint64_t rip = cpu_.registers.rip;
  const bool isNowhere = !cpu_.memory.code().range().contains(rip) && lastJump_ != 0;
  // The message quotes an instruction, which may have changed since the start.
  guest::Image image = cpu_.memory.image();
  const std::span<const uint8_t> code = cpu_.memory.code().bytes();
  image.bytes.assign(code.begin(), code.end());
  return outcomeOf({cpu_.exception, isNowhere ? lastJump_ : rip, cpu_.exceptionAddress}, image, "the stepper");
}

size_t Machine::bytesBeyond(const Machine& other) const {
  const size_t interpreted = vm_.interpreter() ? vm_.interpreter()->bytesUsed() : 0;
  size_t planned = 0;
  for (const CodeChange& change : planned_) planned += sizeof change + change.bytes.size();
  const size_t library = vm_.library().bytesUsed() + vm_.arena().bytesBeyond(other.vm_.arena());
  const size_t observed = observer_ ? observer_->bytesBeyond(*other.observer()) : 0;
  return sizeof(Machine) + observed + library + interpreted + planned + sizeof(MemoryRange) * writtenByVm_.size() +
         cpu_.memory.bytesBeyond(other.cpu_.memory) + cpu_.calls.bytesBeyond(other.cpu_.calls);
}

}  // namespace spillway::stepper
