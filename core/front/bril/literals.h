#pragma once

#include "core/base/diagnostic.h"
#include "core/front/bril/lexer.h"
#include "core/front/bril/syntax.h"

namespace spillway::bril {

/// Gives a `const` its value, as brili does: a number is a float only if that type is stated. False after an error.
bool readLiteral(const Token& literal, Instruction& constant, Diagnostics& diagnostics);

}  // namespace spillway::bril
