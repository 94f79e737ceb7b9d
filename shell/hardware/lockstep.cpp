#include "shell/hardware/lockstep.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <set>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/decode/decoded.h"
#include "core/decode/listing.h"
#include "shell/hardware/signal_reading.h"
#include "shell/hardware/tracee.h"
#include "shell/system/processor_time.h"

namespace spillway::hardware {
namespace {

using stepper::Machine;
using stepper::MemoryRange;
using Verdict = Comparison::Verdict;

/// What differs, in words, if anything does.
using Difference = std::optional<std::string>;

std::string contrast(std::string_view what, std::string_view onCpu, std::string_view inStepper) {
  return fmt::format("{} is {} on the CPU, but {} in the stepper", what, onCpu, inStepper);
}

std::string hex(uint64_t value) { return fmt::format("{:#x}", value); }

/// The first `size` bytes, highest first.
std::string hex(const guest::VectorBits& bits, unsigned size) {
  return fmt::format("0x{:016x}", fmt::join(bits.rend() - size / 8, bits.rend(), "_"));
}

/// That of the smallest of xmm, ymm and zmm which shows the difference.
unsigned sizeToShow(const guest::VectorBits& a, const guest::VectorBits& b) {
  const auto sameWords = static_cast<unsigned>(std::mismatch(a.rbegin(), a.rend(), b.rbegin()).first - a.rbegin());
  return sameWords >= 6 ? 16 : sameWords >= 4 ? 32 : 64;
}

Difference compareRegisters(const guest::Registers& cpu, const Machine& machine) {
  const guest::Registers& own = machine.registers();
  if (cpu.rip != own.rip) return contrast("rip", hex(cpu.rip), hex(own.rip));
  for (const Reg reg : RegisterSet::range(Reg::Rax, Reg::R15) | RegisterSet::range(Reg::K0, Reg::K7)) {
    if (cpu[reg] != own[reg]) return contrast(nameOf(reg), hex(cpu[reg]), hex(own[reg]));
  }
  for (unsigned i = 0; i < kVectorRegisterCount; ++i) {
    if (cpu.vector[i] == own.vector[i]) continue;
    const unsigned size = sizeToShow(cpu.vector[i], own.vector[i]);
    return contrast(nameOf(vectorRegister(i), size), hex(cpu.vector[i], size), hex(own.vector[i], size));
  }
  for (const auto& [flag, name] : stepper::kNamedFlags) {
    if (((cpu.flags ^ own.flags) & machine.definedFlags() & flag) == 0) continue;
    return contrast(name, (cpu.flags & flag) != 0 ? "1" : "0", (own.flags & flag) != 0 ? "1" : "0");
  }
  return std::nullopt;
}

Difference compareMemory(const Tracee& cpu, const Machine& machine, MemoryRange range) {
  if (range.size == 0) return std::nullopt;
  std::vector<uint8_t> theirs(range.size);
  std::vector<uint8_t> own(range.size);
  const bool isOnCpu = cpu.read(range.address, theirs);
  if (isOnCpu != machine.memory().read(range.address, own)) {
    return fmt::format("the {} bytes written at {:#x} cannot be read on both sides", range.size, range.address);
  }
  // A masked store may reach beyond the memory.
  if (!isOnCpu) return std::nullopt;
  const auto [their, our] = std::mismatch(theirs.begin(), theirs.end(), own.begin());
  if (their == theirs.end()) return std::nullopt;
  return contrast(fmt::format("the byte at {:#x}", range.address + (their - theirs.begin())), hex(*their), hex(*our));
}

std::string describe(const Outcome& outcome) {
  switch (outcome.status) {
    case Status::Returned:
      return fmt::format("a return of {:#x}", outcome.value);
    case Status::Trapped:
      return fmt::format("the trap {} at {:#x}", nameOf(outcome.trap), outcome.address);
    case Status::OutputLimit:
      return "too much output";
    default:
      return fmt::format("a fault ({})", outcome.message);
  }
}

// After a jump to where there is no code, only the stepper knows where it came from.
Difference compareOutcomes(const Outcome& cpu, const Outcome& own, const guest::Image& image) {
  const bool isAtSamePlace = cpu.address == own.address || !image.code().contains(cpu.address);
  if (cpu.status != own.status || cpu.bits != own.bits || cpu.trap != own.trap || !isAtSamePlace ||
      cpu.line != own.line) {
    return contrast("the outcome", describe(cpu), describe(own));
  }
  if (cpu.output != own.output || cpu.errors != own.errors) return "the printed output differs";
  if (cpu.arrays != own.arrays) return "the arrays differ";
  if (cpu.counters != own.counters) return "the counters differ";
  return std::nullopt;
}

bool isRepeated(const decode::Decoded& decoded) {
  return decoded.has(ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE);
}

/// Whether a single step would disturb it, or not be all of it.
bool needsFullSpeed(const decode::Decoded& decoded) {
  static constexpr std::array kOnFlags = {ZYDIS_MNEMONIC_PUSHF, ZYDIS_MNEMONIC_PUSHFQ, ZYDIS_MNEMONIC_POPF,
                                          ZYDIS_MNEMONIC_POPFQ};
  return isRepeated(decoded) || decoded.isAmong(kOnFlags);
}

bool isApproximate(const decode::Decoded& decoded) {
  static constexpr std::array kReciprocals = {ZYDIS_MNEMONIC_RCPSS,    ZYDIS_MNEMONIC_RCPPS,   ZYDIS_MNEMONIC_RSQRTSS,
                                              ZYDIS_MNEMONIC_RSQRTPS,  ZYDIS_MNEMONIC_VRCPSS,  ZYDIS_MNEMONIC_VRCPPS,
                                              ZYDIS_MNEMONIC_VRSQRTSS, ZYDIS_MNEMONIC_VRSQRTPS};
  return decoded.isAmong(kReciprocals);
}

/// The memory that the CPU is about to write, worked out without the stepper, which may be about to miss it.
MemoryRange rangeToBeWritten(const decode::Decoded& decoded, const guest::Registers& registers,
                             const guest::Layout& layout) {
  for (const ZydisDecodedOperand& operand : decoded.allOperands()) {
    if (operand.type != ZYDIS_OPERAND_TYPE_MEMORY || (operand.actions & ZYDIS_OPERAND_ACTION_MASK_WRITE) == 0) continue;
    const ZydisDecodedOperandMem& memory = operand.mem;
    const uint64_t size = operand.size / 8;
    const uint64_t address = addressOf(decoded, memory, registers.general, registers.rip, layout);
    if (isRepeated(decoded)) {
      const uint64_t all = size * zeroExtend(registers[Reg::Rcx], decoded.info.address_width);
      return {(registers.flags & stepper::kDirection) != 0 ? address + size - all : address, all};
    }
    const bool isPush = operand.visibility == ZYDIS_OPERAND_VISIBILITY_HIDDEN && memory.base == ZYDIS_REGISTER_RSP;
    return {isPush ? address - size : address, size};
  }
  return {};
}

Comparison fromFailure(const Outcome& failure) {
  return {failure.status == Status::Skipped ? Verdict::Skipped : Verdict::Fault, 0, failure.message};
}

Comparison notAllowed(std::string_view systemCall, int error) {
  return {Verdict::Skipped, 0,
          fmt::format("this system does not allow {} ({}), so nothing was compared", systemCall, std::strerror(error))};
}

/// One run on both, from when the child has been asked for it.
class PairedRun {
 public:
  PairedRun(Child& child, Tracee& cpu, const guest::Image& image, Machine machine)
      : child_(child), cpu_(cpu), image_(image), machine_(std::move(machine)) {}

  Comparison run(double timeoutSeconds) {
    deadline_ = secondsUsed() + timeoutSeconds;
    state_ = cpu_.awaitEntry();
    while (state_ == Tracee::State::InGuest && !isOutOfTime()) {
      if (const Difference difference = step()) return differ(*difference);
      if (isBeyondStepper()) return abandon(Verdict::Skipped, place() + "the stepper cannot follow the CPU here");
      if (state_ == Tracee::State::InGuest) ++agreedSteps_;
    }
    if (isOutOfTime_) return abandon(Verdict::TimedOut, "the time ran out, with no difference so far");
    if (state_ == Tracee::State::Lost) return abandon(Verdict::Fault, "the runner was lost while it was traced");
    return finish();
  }

 private:
  double secondsUsed() const { return processorSeconds() + child_.secondsUsed(); }

  // The clocks cost a system call each, so only some looks go to them.
  bool isOutOfTime() {
    constexpr uint64_t kLooksPerReading = 64;
    if (++looks_ % kLooksPerReading == 0 && secondsUsed() > deadline_) isOutOfTime_ = true;
    return isOutOfTime_;
  }

  /// Assembly, or a stray jump, can lead to what the stepper does not do or no manual fixes. That is no fault of ours.
  bool isBeyondStepper() const {
    using enum stepper::Exception;
    const stepper::Exception met = machine_.exception();
    return image_.metadata.mayMisbehave &&
           (met == UnknownInstruction || met == UndefinedFlag || met == UndefinedResult);
  }

  /// An undefined flag may be anything, so the CPU is given the stepper's. Then `pushf`, `lahf` and `syscall` copy the
  /// same.
  void alignUndefinedFlags() {
    const uint64_t undefined = stepper::kStatusFlags & ~machine_.definedFlags();
    cpu_.setFlags((cpu_.registers().flags & ~undefined) | (machine_.registers().flags & undefined));
  }

  /// As `int3` does, which also fills the rest of the code's last page, and `syscall`.
  bool entersKernel(const std::optional<decode::Decoded>& decoded) const {
    if (!image_.code().contains(address_))
      return guest::pagesAt(image_.layout.code, image_.bytes.size()).contains(address_);
    return decoded && (decoded->info.meta.category == ZYDIS_CATEGORY_INTERRUPT ||
                       decoded->info.meta.category == ZYDIS_CATEGORY_SYSCALL);
  }

  Difference step() {
    address_ = cpu_.registers().rip;
    // One entry leads straight to another if `qsort` compares with `strcmp`, or if a return address is forged.
    if (image_.layout.entryAt(address_)) {
      stepMachine();
      state_ = cpu_.serve();
      return std::nullopt;
    }
    const std::optional<decode::Decoded> decoded = presentInstruction();
    const MemoryRange written = decoded ? rangeToBeWritten(*decoded, cpu_.registers(), image_.layout) : MemoryRange{};
    alignUndefinedFlags();
    stepMachine();
    if (isBeyondStepper()) return std::nullopt;
    if (entersKernel(decoded)) {
      state_ = cpu_.runIntoFault();
    } else {
      state_ = decoded && needsFullSpeed(*decoded) ? cpu_.runTo(address_ + decoded->info.length) : cpu_.step();
    }
    if (state_ != Tracee::State::InGuest || (machine_.vm().isInterpreting() && !machine_.outcome()))
      return std::nullopt;

    const std::optional<RuntimeEntry> entry = image_.layout.entryAt(cpu_.registers().rip);
    if (entry == RuntimeEntry::Exit) {
      if (Difference difference = compareRegisters(cpu_.registers(), machine_)) return difference;
    }
    if (entry) state_ = cpu_.serve();
    if (state_ != Tracee::State::InGuest) return std::nullopt;
    return compareState(written);
  }

  /// All that the interpreter does before compiled code goes on is part of one step, as it is for the CPU.
  void stepMachine() {
    writtenByStepper_.clear();
    do {
      machine_.step();
      for (const MemoryRange range : machine_.lastWrites()) writtenByStepper_.insert({range.address, range.size});
    } while (machine_.vm().isInterpreting() && !machine_.outcome() && !isOutOfTime());
  }

  /// The two may differ in what is left of the heap beyond its objects.
  MemoryRange withoutGarbage(MemoryRange range) const {
    if (!image_.heap().contains(range.address)) return range;
    const uint64_t start = std::max(range.address, machine_.vm().heap().start());
    const uint64_t end = std::min(range.end(), Heap::tlabTop(machine_.memory()));
    return {start, end > start ? end - start : 0};
  }

  Difference compareState(MemoryRange writtenByCpu) const {
    if (machine_.outcome()) return "the CPU goes on, but the stepper has ended in " + describe(*machine_.outcome());
    if (Difference difference = compareRegisters(cpu_.registers(), machine_)) return difference;
    if (Difference difference = compareMemory(cpu_, machine_, writtenByCpu)) return difference;
    for (const auto& [address, size] : writtenByStepper_) {
      if (MemoryRange{address, size} == writtenByCpu) continue;
      if (Difference difference = compareMemory(cpu_, machine_, withoutGarbage({address, size}))) return difference;
    }
    return std::nullopt;
  }

  Comparison finish() {
    constexpr double kReplySeconds = 10;
    cpu_.detach();
    const Outcome outcome = child_.receive(kReplySeconds);
    if (machine_.steps() == 0) return fromFailure(outcome);
    const Difference difference = machine_.outcome()
                                      ? compareOutcomes(outcome, *machine_.outcome(), image_)
                                      : "the stepper goes on, but the CPU has ended in " + describe(outcome);
    if (difference) return {Verdict::Differed, agreedSteps_, place() + *difference};
    return {Verdict::Agreed, agreedSteps_ + 1, "", outcome};
  }

  Comparison differ(const std::string& difference) {
    const std::optional<decode::Decoded> decoded = presentInstruction();
    if (!decoded || !isApproximate(*decoded)) return abandon(Verdict::Differed, place() + difference);
    return abandon(Verdict::Skipped, place() + "its result is approximate, and differs between CPUs");
  }

  Comparison abandon(Verdict verdict, std::string message) {
    child_.kill();
    return {verdict, agreedSteps_, std::move(message)};
  }

  uint32_t offset() const {
    return static_cast<uint32_t>(std::min(address_ - image_.layout.code, image_.bytes.size()));
  }

  std::optional<decode::Decoded> presentInstruction() const {
    return decode::decodeFirst(std::span(image_.bytes).subspan(offset()));
  }

  std::string place() const {
    const auto instruction = decode::instructionAt(image_.bytes, offset(), decode::Syntax::Intel);
    return fmt::format("step {}, at {:#x} ({}): ", agreedSteps_ + 1, address_,
                       instruction ? instruction->text : "no instruction");
  }

  Child& child_;
  Tracee& cpu_;
  const guest::Image& image_;
  Machine machine_;
  std::set<std::pair<uint64_t, uint64_t>> writtenByStepper_;  // addresses and sizes
  Tracee::State state_ = Tracee::State::Lost;
  uint64_t address_ = 0;
  uint64_t agreedSteps_ = 0;
  double deadline_ = 0;
  uint64_t looks_ = 0;
  bool isOutOfTime_ = false;
};

}  // namespace

Lockstep::Lockstep() : child_(std::make_unique<Child>("")) {}

Lockstep::~Lockstep() = default;

Comparison Lockstep::verify(const std::shared_ptr<const guest::Image>& image, const guest::Launch& launch,
                            Machine&& machine, double timeoutSeconds) {
  if (const auto failure = child_->prepare(image)) return fromFailure(*failure);
  Tracee cpu(*child_, *image);
  if (const int error = cpu.attach()) return notAllowed("ptrace", error);
  // A container may allow the one and not the other.
  if (std::array<uint8_t, 1> probe{}; !cpu.read(image->layout.thread, probe)) {
    const int error = errno;
    child_->kill();
    return notAllowed("process_vm_readv", error);
  }
  if (const auto failure = child_->send(launch, protocol::Mode::Trace)) return fromFailure(*failure);
  return PairedRun(*child_, cpu, *image, std::move(machine)).run(timeoutSeconds);
}

}  // namespace spillway::hardware
