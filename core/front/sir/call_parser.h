#pragma once

#include "core/front/sir/operand_parser.h"

namespace spillway::sir {

/// Reads what follows `call` or `tail`.
bool parseCall(Body& body, OperandParser& operands, Statement& statement);

/// Reads `into p`, if that comes next.
bool parseDestination(Reader& reader, OperandParser& operands, Statement& statement);

}  // namespace spillway::sir
