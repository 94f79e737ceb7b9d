#pragma once

#include <optional>

#include "core/front/assembly/instruction.h"
#include "core/front/assembly/statement.h"

namespace spillway::assembly {

void setScale(Statement& statement, Operand& memory, int64_t scale, Span span);

/// What is wrong with the registers of an address, whatever the instruction.
std::optional<Mistake> mistakeInAddress(const Operand& memory, Syntax syntax);

/// 4 or 8: the size of its registers.
unsigned bytesOfAddress(const Operand& memory);

}  // namespace spillway::assembly
