#pragma once

#include <vector>

#include "core/front/assembly/instruction.h"

namespace spillway::assembly {

/// An instruction as Zydis has it, where assemblers let it be written otherwise: `shr eax` is `shr eax, 1`.
Instruction spelledOut(Instruction instruction);

/// What else it may mean, if there is no such instruction: `test eax, [rdi]` is `test [rdi], eax`.
std::vector<Instruction> otherReadingsOf(const Instruction& instruction);

}  // namespace spillway::assembly
