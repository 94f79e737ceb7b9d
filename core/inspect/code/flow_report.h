#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/inspect/code/report.h"

namespace spillway {

/// Machine instructions that run one after the other.
struct BlockReport {
  Slice instructions;
  std::optional<uint32_t> fallsInto;
  std::vector<uint32_t> jumpsTo;  // each once; only a jump through a table has several
};

/// The control flow graph of the machine code, in the order of its addresses. `report` is that on the same function.
std::vector<BlockReport> reportOnFlow(const Compilation& compilation, FunctionId function,
                                      const FunctionReport& report);

/// The block that holds an instruction.
uint32_t blockOf(const std::vector<BlockReport>& blocks, uint32_t instruction);

}  // namespace spillway
