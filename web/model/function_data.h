#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/inspect/code/report.h"

namespace spillway::web {

/// What a function's instructions find in the data behind its code. Both maps are by the instruction.
struct FunctionData {
  struct Constant {
    std::span<const uint8_t> bytes;
    std::string text;  // "2.5", or "[1, 2, 3, 4]"
  };

  /// It refers to the report.
  static FunctionData of(const FunctionReport& function);

  std::map<uint32_t, Constant> constants;
  std::map<uint32_t, std::vector<uint32_t>> jumpTables;  // each entry is the instruction that it leads to
};

}  // namespace spillway::web
