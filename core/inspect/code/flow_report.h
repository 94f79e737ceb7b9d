#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/compile/compilation.h"
#include "core/inspect/code/report.h"

namespace spillway::inspect {

/// Some lines of one function. The code of a call that it has inlined counts as that call's line.
struct LineRange {
  uint32_t first = 0;
  uint32_t last = 0;
  std::string inlinedFrom;  // that function, if these are the lines of an inlined call
};

/// Machine instructions that run one after the other.
struct BlockReport {
  Slice instructions;
  LineRange lines;  // of the innermost call that has all of it
  std::optional<uint32_t> fallsInto;
  std::vector<uint32_t> jumpsTo;  // each once; only a jump through a table has several
};

/// The control flow graph of the machine code, in the order of its addresses. `report` is that on the same function.
std::vector<BlockReport> reportOnFlow(const Compilation& compilation, FunctionId function,
                                      const FunctionReport& report);

/// The block that holds an instruction.
uint32_t blockOf(const std::vector<BlockReport>& blocks, uint32_t instruction);

}  // namespace spillway::inspect
