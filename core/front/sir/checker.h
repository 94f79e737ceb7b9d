#pragma once

#include <string_view>

#include "core/program/program.h"

namespace spillway::sir {

/// Resolves names, gives every variable and literal its type, and follows the flow of control. A program that parses
/// and checks without an error has exactly one meaning.
void check(Program& program, std::string_view text, Diagnostics& diagnostics);

}  // namespace spillway::sir
