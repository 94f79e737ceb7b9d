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
void repeatCall();
}

static_assert(offsetof(spillway::hardware::Repetition, callee) == 176, "the loop below must change with this layout");

// It loads the argument registers of both conventions. Arguments on the stack stay put, since no callee writes them.
asm(R"(
  .intel_syntax noprefix
  .pushsection .text
  .p2align 6
repeatCall:
  .set .Lfield, 0
  .irp name, rdi, rsi, rdx, rcx, r8, r9
    mov \name, [rip + repetition + .Lfield]
    .set .Lfield, .Lfield + 8
  .endr
  .irp number, 0, 1, 2, 3, 4, 5, 6, 7
    movups xmm\number, [rip + repetition + .Lfield]
    .set .Lfield, .Lfield + 16
  .endr
  call qword ptr [rip + repetition + 176]
  dec qword ptr [rip + repetition + 184]
  jnz repeatCall
  jmp qword ptr [rip + repetition + 192]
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
  repetition.exit = guest::addressOf(RuntimeEntry::Exit);
  // The loop's own `call` puts a return address where the launch has one.
  registers[Reg::Rsp] += 8;
  registers.rip = reinterpret_cast<uint64_t>(&repeatCall);
  return registers;
}

}  // namespace spillway::hardware
