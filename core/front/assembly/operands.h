#pragma once

#include "core/front/assembly/draft.h"
#include "core/front/assembly/instruction.h"
#include "core/front/assembly/statement.h"

namespace spillway::assembly {

// Each reads one operand of an instruction whose name is known, up to any braces.

Operand readAttOperand(Statement& statement, Draft& draft, const Instruction& instruction);
/// For NASM too. Words such as `short` are noted in the instruction.
Operand readIntelOperand(Statement& statement, Draft& draft, Instruction& instruction);

}  // namespace spillway::assembly
