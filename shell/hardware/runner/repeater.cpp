#include "shell/hardware/runner/repeater.h"

#include <algorithm>
#include <cstddef>

namespace spillway::hardware {

struct Repetition {
  std::array<uint64_t, 6> generalArguments;
  std::array<guest::VectorBits, 8> vectorArguments;
  uint64_t callee;
  uint64_t count;
  uint64_t exit;
};

}  // namespace spillway::hardware

// The loop has no register of its own: each is an argument, or the callee's to change, or checked at the end.
extern "C" {
spillway::hardware::Repetition repetition;
extern spillway::Cpu guestLevel;
void repeatWithXmm();
void repeatWithYmm();
void repeatWithZmm();
}

static_assert(offsetof(spillway::hardware::Repetition, callee) == 560, "the loop below must change with this layout");

// It loads the argument registers of both conventions. Arguments on the stack stay put, since no callee writes them.
asm(R"(
  .intel_syntax noprefix
  .macro repeatCall label, move, stem
    .p2align 6
  \label:
    .set .Lfield, 0
    .irp name, rdi, rsi, rdx, rcx, r8, r9
      mov \name, [rip + repetition + .Lfield]
      .set .Lfield, .Lfield + 8
    .endr
    .irp number, 0, 1, 2, 3, 4, 5, 6, 7
      \move \stem\()\number, [rip + repetition + .Lfield]
      .set .Lfield, .Lfield + 64
    .endr
    call qword ptr [rip + repetition + 560]
    dec qword ptr [rip + repetition + 568]
    jnz \label
    jmp qword ptr [rip + repetition + 576]
  .endm

  .pushsection .text
  repeatCall repeatWithXmm, movups, xmm
  repeatCall repeatWithYmm, vmovups, ymm
  repeatCall repeatWithZmm, vmovups, zmm
  .popsection
  .att_syntax
)");

namespace spillway::hardware {

guest::Registers prepareRepetition(const guest::Launch& launch, uint64_t count) {
  guest::Registers registers = launch.registers;
  repetition.generalArguments = {registers[Reg::Rdi], registers[Reg::Rsi], registers[Reg::Rdx],
                                 registers[Reg::Rcx], registers[Reg::R8],  registers[Reg::R9]};
  std::copy_n(registers.vector.begin(), repetition.vectorArguments.size(), repetition.vectorArguments.begin());
  repetition.callee = registers.rip;
  repetition.count = count;
  repetition.exit = launch.stack[0];
  // The loop's own `call` puts a return address where the launch has one.
  registers[Reg::Rsp] += 8;
  static constexpr std::array kLoops = {&repeatWithXmm, &repeatWithYmm, &repeatWithZmm};
  registers.rip = reinterpret_cast<uint64_t>(kLoops[static_cast<size_t>(guestLevel)]);
  return registers;
}

}  // namespace spillway::hardware
