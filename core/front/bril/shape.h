#pragma once

#include "core/base/diagnostic.h"
#include "core/front/bril/syntax.h"

namespace spillway::bril {

/// Whether an instruction, as it is written, has the result, arguments, labels and function that its operation takes.
bool checkShape(const Instruction& instruction, Diagnostics& diagnostics);

}  // namespace spillway::bril
