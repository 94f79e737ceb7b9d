#pragma once

#include <cstdint>
#include <vector>

#include "core/compile/compilation.h"
#include "core/meta/type.h"
#include "core/object/locations.h"

namespace spillway::inspect {

/// What one instruction finds in the data behind the code.
struct ConstantReport {
  uint32_t instruction = 0;
  Slice bytes;                 // of the data
  Type laneType = Type::None;  // an integer unless the instruction computes with floats; none for a text to print
};

constexpr uint32_t kJumpTableEntrySize = 4;

/// Both are in the order of their instructions.
struct DataReport {
  std::vector<ConstantReport> constants;
  std::vector<object::JumpTable> jumpTables;
};

DataReport reportOnData(const Compilation& compilation, FunctionId function);

}  // namespace spillway::inspect
