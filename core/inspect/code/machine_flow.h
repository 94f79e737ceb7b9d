#pragma once

#include <cstdint>
#include <string>

#include "core/analysis/flow.h"
#include "core/compile/compilation.h"
#include "core/inspect/code/report.h"

namespace spillway::inspect {

/// The blocks of the listing, in the order of their addresses, and without values. `report` is that on the same
/// function.
analysis::Flow flowOfMachineCode(const Compilation& compilation, FunctionId function, const FunctionReport& report);

/// The block of such a flow that holds an instruction, or the next after padding that is in none.
uint32_t blockOf(const analysis::Flow& flow, uint32_t instruction);

/// Some lines of one function. The code of a call that it has inlined counts as that call's line.
struct LineRange {
  uint32_t first = 0;
  uint32_t last = 0;
  std::string inlinedFrom;  // that function, if these are the lines of an inlined call
};

/// Those of the innermost call that has all of these compiled instructions.
LineRange rangeOfLines(Slice instructions, const Compilation& compilation, FunctionId function);

}  // namespace spillway::inspect
