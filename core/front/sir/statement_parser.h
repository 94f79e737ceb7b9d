#pragma once

#include <string>

#include "core/front/sir/operand_parser.h"

namespace spillway::sir {

/// Reads an instruction from just after its `x =`, or from its start if `result` is none, and adds it to the function.
bool parseStatement(Body& body, Assignee result = {});

std::string hintForCall(std::string_view callee);

}  // namespace spillway::sir
