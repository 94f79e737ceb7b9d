#pragma once

#include <string_view>

#include "core/program/program.h"

namespace spillway::sir {

/// Reads a text. After an error it goes on at the next line, so the program holds all that could be read.
/// But where the errors have one cause, such as pasted line numbers, that takes their place and the program is empty.
Program parse(std::string_view text, Diagnostics& diagnostics);

}  // namespace spillway::sir
