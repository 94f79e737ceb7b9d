#include "shell/hardware/runner/context_switch.h"

#include <csignal>
#include <cstddef>
#include <cstring>

#include <ucontext.h>
#include <unistd.h>

#include "shell/hardware/runner/fs_base.h"

// A signal handler and the code below can reach nothing but globals.
extern "C" {
spillway::guest::Registers guestRegisters;
spillway::Cpu guestLevel = spillway::Cpu::V2;
uint32_t guestMxcsr = 0;
uint32_t enterGuest(bool isTraced);
void leaveGuest();
}

static_assert(offsetof(spillway::guest::Registers, general) == 0 &&
                  offsetof(spillway::guest::Registers, vector) == 128 &&
                  offsetof(spillway::guest::Registers, mask) == 2176 &&
                  offsetof(spillway::guest::Registers, rip) == 2240 &&
                  offsetof(spillway::guest::Registers, flags) == 2248,
              "the switch below must change with the layout of the registers");

// enterGuest returns when something jumps to leaveGuest, having saved the guest's rax and put the result in eax.
// They move only the registers of the guest's level, and the runner's own SSE code gets clean upper halves back.
// Whatever the guest has done to the flags and to MXCSR, the runner has them as the convention promises.
// Neither touches the guest's stack, which the stepper has to mirror byte for byte, and which may be full.
asm(R"(
  .intel_syntax noprefix
  .set .Lvector, 128
  .set .Lmask, 2176
  .set .Lrip, 2240
  .set .Lflags, 2248
  .lcomm hostStack, 8
  .lcomm hostMxcsr, 4
  .lcomm wayIn, 8

  .macro eachRegister move
    .set .Loffset, 0
    .irp name, rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11, r12, r13, r14, r15
      \move mov, \name
      .set .Loffset, .Loffset + 8
    .endr
  .endm
  .macro eachOf move, instruction, stem, first, stride, numbers:vararg
    .irp number, \numbers
      .set .Loffset, \first + \stride * \number
      \move \instruction, \stem\()\number
    .endr
  .endm
  .macro eachVectorAndMask move
    cmp byte ptr [rip + guestLevel], 1
    ja .Lv4\@
    je .Lv3\@
    eachOf \move, movups, xmm, .Lvector, 64, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    jmp .Ldone\@
  .Lv3\@:
    eachOf \move, vmovups, ymm, .Lvector, 64, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    jmp .Ldone\@
  .Lv4\@:
    eachOf \move, vmovups, zmm, .Lvector, 64, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    eachOf \move, vmovups, zmm, .Lvector, 64, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31
    eachOf \move, kmovq, k, .Lmask, 8, 0, 1, 2, 3, 4, 5, 6, 7
  .Ldone\@:
  .endm
  .macro loadOne instruction, name
    \instruction \name, [rip + guestRegisters + .Loffset]
  .endm
  .macro saveOne instruction, name
    .ifnc \name, rax
      \instruction [rip + guestRegisters + .Loffset], \name
    .endif
  .endm

  .pushsection .text
enterGuest:
  .irp name, rbx, rbp, r12, r13, r14, r15
    push \name
  .endr
  mov [rip + hostStack], rsp
  mov rax, [rip + guestRegisters + .Lrip]
  lea rcx, [rip + .LtracedWayIn]
  test dil, dil
  cmovnz rax, rcx
  mov [rip + wayIn], rax
  eachVectorAndMask loadOne
  stmxcsr [rip + hostMxcsr]
  ldmxcsr [rip + guestMxcsr]
  push qword ptr [rip + guestRegisters + .Lflags]
  popfq
  eachRegister loadOne
  jmp qword ptr [rip + wayIn]
.LtracedWayIn:
  int3
  jmp qword ptr [rip + guestRegisters + .Lrip]

leaveGuest:
  eachRegister saveOne
  mov rsp, [rip + hostStack]
  pushfq
  pop qword ptr [rip + guestRegisters + .Lflags]
  push 0
  popfq
  stmxcsr [rip + guestMxcsr]
  ldmxcsr [rip + hostMxcsr]
  eachVectorAndMask saveOne
  cmp byte ptr [rip + guestLevel], 0
  je 1f
  vzeroupper
1:
  .irp name, r15, r14, r13, r12, rbp, rbx
    pop \name
  .endr
  ret
  .popsection
  .att_syntax
)");

namespace spillway::hardware {
namespace {

constexpr uint32_t kLeftBySignal = UINT32_MAX;

volatile sig_atomic_t isGuestRunning = 0;
volatile sig_atomic_t isStopRequested = 0;
protocol::Signal lastSignal;
guest::Layout guestLayout;
bool writesFsBase = false;

// The guest's stack may be the very thing that is exhausted.
alignas(16) std::array<uint8_t, 64 * 1024> signalStack;

/// A far jump can have left the guest in 32-bit mode, where the runner's code cannot run.
[[gnu::always_inline]] inline void restoreCodeSegment(mcontext_t& context) {
  constexpr greg_t kSelector = 0xffff;
  uint16_t own = 0;
  asm("mov %%cs, %0" : "=r"(own));
  context.gregs[REG_CSGSFS] = (context.gregs[REG_CSGSFS] & ~kSelector) | own;
}

/// Has the return from a signal handler do what a stub does. A second fault, on that way out, ends the process.
[[gnu::always_inline]] inline void divertToHost(mcontext_t& context) {
  constexpr greg_t kTrapAndAlignmentFlags = 1 << 8 | 1 << 18;
  guestRegisters[Reg::Rax] = static_cast<uint64_t>(context.gregs[REG_RAX]);
  guestRegisters.rip = static_cast<uint64_t>(context.gregs[REG_RIP]);
  context.gregs[REG_RAX] = kLeftBySignal;
  context.gregs[REG_RIP] = reinterpret_cast<greg_t>(&leaveGuest);
  context.gregs[REG_EFL] &= ~kTrapAndAlignmentFlags;
  restoreCodeSegment(context);
  isGuestRunning = 0;
}

// fs may be the guest's here, with any base.
__attribute__((no_stack_protector)) void onSignal(int number, siginfo_t* info, void* userContext) {
  mcontext_t& context = static_cast<ucontext_t*>(userContext)->uc_mcontext;
  if (number == protocol::kStopSignal) {
    isStopRequested = 1;
    if (!guestLayout.roomForCode().contains(static_cast<uint64_t>(context.gregs[REG_RIP]))) return;
  } else if (isGuestRunning == 0) {
    _exit(128 + number);
  }
  lastSignal = {.number = static_cast<uint64_t>(number),
                .exception = static_cast<uint64_t>(context.gregs[REG_TRAPNO]),
                .errorCode = static_cast<uint64_t>(context.gregs[REG_ERR]),
                .address = reinterpret_cast<uint64_t>(info->si_addr)};
  divertToHost(context);
}

template <class Value>
uint8_t* append(uint8_t* code, std::initializer_list<uint8_t> opcode, Value operand) {
  code = std::copy(opcode.begin(), opcode.end(), code);
  std::memcpy(code, &operand, sizeof operand);
  return code + sizeof operand;
}

}  // namespace

void writeStub(uint32_t number, uint8_t* code) {
  code = append(code, {0x48, 0xa3}, reinterpret_cast<uint64_t>(&guestRegisters[Reg::Rax]));  // mov [address], rax
  code = append(code, {0xb8}, number);                                                       // mov eax, number
  append(code, {0xff, 0x25, 0, 0, 0, 0}, reinterpret_cast<uint64_t>(&leaveGuest));           // jmp [rip], and where to
}

bool catchSignals(const guest::Layout& layout) {
  guestLayout = layout;
  writesFsBase = canWriteFsBase();
  const stack_t stack = {.ss_sp = signalStack.data(), .ss_size = signalStack.size()};
  if (sigaltstack(&stack, nullptr) != 0) return false;
  struct sigaction action = {};
  action.sa_sigaction = onSignal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  sigfillset(&action.sa_mask);
  for (const int number : protocol::kFaultSignals) {
    if (sigaction(number, &action, nullptr) != 0) return false;
  }
  if (sigaction(protocol::kStopSignal, &action, nullptr) != 0) return false;
  sigset_t none;
  sigemptyset(&none);
  return sigprocmask(SIG_SETMASK, &none, nullptr) == 0;
}

void prepareGuest(Cpu level) {
  constexpr uint32_t kNearestMaskedAndGradual = 0x1f80;
  guestLevel = level;
  guestMxcsr = kNearestMaskedAndGradual;
}

bool hasBeenAskedToStop() { return isStopRequested != 0; }

std::optional<protocol::Signal> resumeGuest(guest::Registers& registers, bool isTraced) {
  if (isStopRequested != 0) return protocol::Signal{protocol::kStopSignal};
  guestRegisters = registers;
  const uint64_t hostFsBase = ownFsBase();
  setFsBase(guestLayout.fsBase(), writesFsBase);
  isGuestRunning = 1;
  const uint32_t way = enterGuest(isTraced);
  isGuestRunning = 0;
  setFsBase(hostFsBase, writesFsBase);
  registers = guestRegisters;
  if (way == kLeftBySignal) return lastSignal;
  registers.rip = guestLayout.stubs + guest::Layout::kStubSize * way;
  return std::nullopt;
}

}  // namespace spillway::hardware
