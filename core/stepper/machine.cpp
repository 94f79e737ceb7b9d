#include "core/stepper/machine.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/decode/listing.h"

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

Machine::Machine(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch)
    : code_(std::make_shared<Code>(image)),
      cpu_(image, launch.registers),
      runtime_(launch, cpu_.memory),
      next_(&code_->at(launch.registers.rip)) {
  cpu_.calls.push({0, launch.registers.rip, launch.registers[Reg::Rsp]});
}

void Machine::run(uint64_t fuel, uint64_t lastStep) {
  const uint64_t lastWork = cpu_.work + std::min(fuel, UINT64_MAX - cpu_.work);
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
    outcome_ = runtime_.conclude(outcomeOfException());
  } else if (const auto entry = guest::entryAt(cpu_.registers.rip)) {
    serve(*entry, last);
  }
  if (outcome_) return nullptr;
  last.successor = &code_->at(cpu_.registers.rip);
  return last.successor;
}

void Machine::serve(RuntimeEntry entry, const Instruction& caller) {
  const size_t printed = output().size();
  outcome_ = runtime_.serve(entry, cpu_.registers, cpu_.memory);
  cpu_.work += kWorkOfRuntimeCall + (output().size() - printed) / kBytesPerUnitOfWork;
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
  return sizeof(Machine) + cpu_.memory.bytesBeyond(other.cpu_.memory) + cpu_.calls.bytesBeyond(other.cpu_.calls);
}

}  // namespace spillway::stepper
