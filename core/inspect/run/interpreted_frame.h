#pragma once

#include <vector>

#include "core/inspect/run/values.h"

namespace spillway::inspect {

enum class FramePart : uint8_t { Local, Array, Operand, Exception, Lock };

struct InterpretedValue {
  FramePart part = FramePart::Local;
  Value value;
  VariableId variable = kNo<VariableId>;  // of the frame's function. An operand is one's too, unless it is a literal
  uint64_t address = 0;                   // of an array that has stayed on the machine's stack
};

/// What is live in one of the interpreter's frames.
std::vector<InterpretedValue> interpretersValuesIn(const RunState& state, size_t depth);

}  // namespace spillway::inspect
