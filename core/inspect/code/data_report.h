#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/compile/compilation.h"
#include "core/meta/type.h"

namespace spillway::inspect {

/// What one instruction finds in the data behind the code.
struct ConstantReport {
  uint32_t instruction = 0;
  Slice bytes;                 // of the data
  Type laneType = Type::None;  // an integer unless the instruction computes with floats; none for a text to print
};

struct JumpTableReport {
  static constexpr uint32_t kEntrySize = 4;

  struct Entry {
    uint32_t target = 0;  // an instruction
    std::string label;    // that it leads to, perhaps by way of some moves
  };

  uint32_t instruction = 0;  // the one that takes its address
  uint32_t jump = 0;         // the one that goes where it says
  uint32_t offset = 0;       // in the data
  std::vector<Entry> entries;
};

/// Both are in the order of their instructions.
struct DataReport {
  std::vector<ConstantReport> constants;
  std::vector<JumpTableReport> jumpTables;
};

DataReport reportOnData(const Compilation& compilation, FunctionId function);

}  // namespace spillway::inspect
