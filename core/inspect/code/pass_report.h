#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/compile/compilation.h"

namespace spillway {

/// A function as one pass has left it.
struct PassReport {
  std::string name;  // the first is "as written"
  std::string text;  // its IR
  uint32_t nodeSize = 0;
  std::optional<uint32_t> codeSize;  // what the back end emits for that IR, unless that is beyond a limit
  bool hasChanged = false;
};

/// Runs the optimiser again, and the back end after each pass that changes anything. So it costs several compilations.
std::vector<PassReport> reportOnPasses(const Compilation& compilation, FunctionId function);

}  // namespace spillway
