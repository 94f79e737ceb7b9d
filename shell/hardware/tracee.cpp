#include "shell/hardware/tracee.h"

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <utility>
#include <vector>

#include <elf.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>

#include "core/base/bits.h"
#include "shell/hardware/xsave.h"

namespace spillway::hardware {
namespace {

constexpr uint8_t kInt3 = 0xcc;

bool isFault(int signal) {
  return std::find(protocol::kFaultSignals.begin(), protocol::kFaultSignals.end(), signal) !=
         protocol::kFaultSignals.end();
}

}  // namespace

int Tracee::attach() { return ptrace(PTRACE_SEIZE, child_.id(), nullptr, long{PTRACE_O_EXITKILL}) == 0 ? 0 : errno; }

void Tracee::detach() { ptrace(PTRACE_DETACH, child_.id(), nullptr, nullptr); }

/// The signal at which the child has stopped. If it has died instead, it is left for Child to collect.
std::optional<int> Tracee::awaitSignal() {
  siginfo_t info{};
  while (waitid(P_PID, child_.id(), &info, WSTOPPED | WEXITED | WNOWAIT) != 0) {
    if (errno != EINTR) return std::nullopt;
  }
  if (info.si_code != CLD_TRAPPED) return std::nullopt;
  return info.si_status & 0xff;
}

// A tracer hears even of signals that the child ignores, such as the terminal's on a change of size. They are dropped.
std::optional<int> Tracee::resume(Pace pace, int signal) {
  const auto request = pace == Pace::OneStep ? PTRACE_SINGLESTEP : PTRACE_CONT;
  while (ptrace(request, child_.id(), nullptr, long{std::exchange(signal, 0)}) == 0) {
    const std::optional<int> stop = awaitSignal();
    if (!stop || isFault(*stop)) return stop;
  }
  return std::nullopt;
}

Tracee::State Tracee::awaitEntry() {
  const std::optional<int> signal = awaitSignal();
  return afterBreakpoint(signal && !isFault(*signal) ? resume(Pace::Free) : signal);
}

Tracee::State Tracee::step() { return afterInstruction(resume(Pace::OneStep)); }

Tracee::State Tracee::runIntoFault() {
  const std::optional<int> signal = resume(Pace::Free);
  return signal ? afterBreakpoint(resume(Pace::Free, *signal)) : State::Lost;
}

Tracee::State Tracee::serve() { return afterBreakpoint(resume(Pace::Free)); }

Tracee::State Tracee::runTo(uint64_t nextInstruction) {
  // What follows the code is `int3` already.
  const bool needsPatch = image_.code().contains(nextInstruction);
  if (needsPatch && !child_.patchCode(nextInstruction, kInt3)) return State::Lost;
  const std::optional<int> signal = resume(Pace::Free);
  if (needsPatch && !child_.restoreCode(nextInstruction)) return State::Lost;
  if (signal == SIGTRAP) ptrace(PTRACE_POKEUSER, child_.id(), offsetof(user_regs_struct, rip), nextInstruction);
  return afterInstruction(signal);
}

void Tracee::setFlags(uint64_t flags) {
  if (std::exchange(registers_.flags, flags) != flags)
    ptrace(PTRACE_POKEUSER, child_.id(), offsetof(user_regs_struct, eflags), flags);
}

// A fault is handed to the child, which ends the run as it does untraced.
Tracee::State Tracee::afterInstruction(std::optional<int> signal) {
  if (!signal) return State::Lost;
  return signal == SIGTRAP ? fetchRegisters() : afterBreakpoint(resume(Pace::Free, *signal));
}

// After its `int3`, the child either jumps to where the guest goes on, which may be anywhere, or has a `nop` to say
// that the run is over.
Tracee::State Tracee::afterBreakpoint(std::optional<int> signal) {
  if (signal != SIGTRAP) return State::Lost;
  const auto rip =
      static_cast<uint64_t>(ptrace(PTRACE_PEEKUSER, child_.id(), offsetof(user_regs_struct, rip), nullptr));
  if (resume(Pace::OneStep) != SIGTRAP || fetchRegisters() == State::Lost) return State::Lost;
  return registers_.rip == rip + 1 ? State::Finished : State::InGuest;
}

Tracee::State Tracee::fetchRegisters() {
  user_regs_struct r{};

  if (ptrace(PTRACE_GETREGS, child_.id(), nullptr, &r) != 0) return State::Lost;

  registers_ = {.general = {r.rax, r.rcx, r.rdx, r.rbx, r.rsp, r.rbp, r.rsi, r.rdi, r.r8, r.r9, r.r10, r.r11, r.r12,
                            r.r13, r.r14, r.r15},
                .rip = r.rip,
                .flags = r.eflags};
  return fetchVectors() ? State::InGuest : State::Lost;
}

// A CPU without XSAVE has only the start of the area, which another request gives.
bool Tracee::fetchVectors() {
  static const XsaveLayout kLayout = XsaveLayout::ofThisCpu();
  const bool needsXsave = image_.cpu > Cpu::V2;
  std::vector<uint8_t> area(needsXsave ? roundUp<size_t>(kLayout.size, 8) : sizeof(user_fpregs_struct));
  iovec buffer = {area.data(), area.size()};
  if (ptrace(PTRACE_GETREGSET, child_.id(), long{needsXsave ? NT_X86_XSTATE : NT_PRFPREG}, &buffer) != 0) return false;
  kLayout.read(area, image_.cpu, registers_);
  return true;
}

bool Tracee::read(uint64_t address, std::span<uint8_t> bytes) const {
  const iovec here = {bytes.data(), bytes.size()};
  const iovec there = {reinterpret_cast<void*>(address), bytes.size()};
  return process_vm_readv(child_.id(), &here, 1, &there, 1, 0) == static_cast<ssize_t>(bytes.size());
}

}  // namespace spillway::hardware
