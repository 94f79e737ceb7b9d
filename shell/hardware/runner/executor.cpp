#include "shell/hardware/runner/executor.h"

#include <optional>
#include <utility>

#include "core/vm/system_calls.h"
#include "core/vm/vm.h"
#include "shell/hardware/runner/context_switch.h"

namespace spillway::hardware {
namespace {

/// The interpreter looks for a request to stop after this many statements.
constexpr uint64_t kSlice = 100'000;

class Execution {
 public:
  Execution(const Job& job, Reply& reply, protocol::Signal& signal)
      : job_(job),
        reply_(reply),
        signal_(signal),
        registers_(job.launch.registers),
        vm_(job.image, withInput(job.launch), job.memory) {}

  Outcome runToEnd() {
    std::optional<Outcome> outcome;
    while (!outcome) {
      outcome = vm_.isInterpreting() ? interpret() : runCode();
      if (job_.mode == protocol::Mode::Stream) sendOutput();
    }
    const Heap& heap = vm_.heap();
    job_.memory.noteHeapUse(heap.collections() > 0 ? UINT64_MAX : Heap::tlabTop(job_.memory) - heap.start());
    return std::move(*outcome);
  }

 private:
  // A prompt must be out before its answer is waited for.
  guest::Launch withInput(guest::Launch launch) {
    // A parent that traces is waiting for a signal, and would never answer.
    if (job_.mode == protocol::Mode::Trace) return launch;
    launch.input = Input(std::string(launch.input.text()), [this] {
      sendOutput();
      return Reply::askForInput();
    });
    return launch;
  }

  void sendOutput() { reply_.catchUp(vm_.output().view(), vm_.errors()); }

  std::optional<Outcome> interpret() {
    if (hasBeenAskedToStop()) return vm_.conclude({.status = Status::TimedOut}, job_.memory);
    return vm_.interpret(kSlice, registers_, job_.memory);
  }

  std::optional<Outcome> runCode() {
    const std::optional<protocol::Signal> signal = resumeGuest(registers_, job_.mode == protocol::Mode::Trace);
    if (!signal) return serve();
    if (signal->number == protocol::kStopSignal) return vm_.conclude({.status = Status::TimedOut}, job_.memory);
    if (signal->number == SIGSYS && hasAskedForService()) return vm_.serveSystemCall(registers_, job_.memory);
    signal_ = *signal;
    signal_.rip = registers_.rip;
    signal_.registers = registers_.general;
    signal_.topOfStack = job_.memory.word(registers_[Reg::Rsp]);
    return vm_.conclude({}, job_.memory);
  }

  /// Whether the call that the filter has stopped is a `syscall` in the guest's own code. `int 0x80` is not, and nor is
  /// a jump into the runner's.
  bool hasAskedForService() const {
    constexpr uint64_t kSyscallBytes = 0x050f;
    const uint64_t start = registers_.rip - vm::kSystemCallLength;
    return job_.image->metadata.mayMisbehave && job_.image->layout.roomForCode().contains(start) &&
           job_.memory.bits(start, vm::kSystemCallLength) == kSyscallBytes;
  }

  std::optional<Outcome> serve() {
    const std::optional<RuntimeEntry> entry = job_.image->layout.entryAt(registers_.rip);
    if (!entry) return vm_.conclude(Outcome::fault("the code left by no entry of the runtime"), job_.memory);
    return vm_.serve(*entry, registers_, job_.memory);
  }

  const Job& job_;
  Reply& reply_;
  protocol::Signal& signal_;
  guest::Registers registers_;
  vm::Vm vm_;
};

}  // namespace

Outcome execute(const Job& job, Reply& reply, protocol::Signal& signal) {
  return Execution(job, reply, signal).runToEnd();
}

}  // namespace spillway::hardware
