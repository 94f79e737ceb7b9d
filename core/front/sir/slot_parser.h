#pragma once

#include "core/front/sir/operand_parser.h"

namespace spillway::sir {

/// Reads what follows `slot`, and makes the variable that slot. A length that is no literal becomes an operand.
bool parseSlot(Body& body, OperandParser& operands, VariableId slot);

}  // namespace spillway::sir
