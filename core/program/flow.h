#pragma once

#include "core/program/problems.h"
#include "core/program/program.h"

namespace spillway::program {

/// Builds the function's flow graph, and checks every path: each variable is assigned before it is read, locks
/// pair up, and nothing falls into a label with parameters or off the end of a function with a result.
void checkFlow(Function& function, const Draft& draft, Problems& problems);

/// The block that has a statement, once the flow is found.
BlockId blockOf(uint32_t statement, const Function& function);

}  // namespace spillway::program
