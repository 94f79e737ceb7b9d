#pragma once

#include <optional>

#include "core/inspect/run/debugger.h"

namespace spillway::inspect {

struct SafepointRef {
  CodePlace call;
  uint32_t number = 0;  // in FunctionReport::safepoints
};

/// The safepoint whose frame the last step handed to the interpreter, if it did.
std::optional<SafepointRef> justDeoptimised(const Debugger& debugger);

struct Collection {
  uint64_t number = 0;  // from 1
  uint64_t bytesBefore = 0;
  uint64_t bytesAfter = 0;  // with the object that the same step went on to allocate, if any
};

/// The collection that the last step made, if it made one.
std::optional<Collection> justCollected(const Debugger& debugger);

uint64_t countOf(Counter counter, const stepper::Machine& machine);

}  // namespace spillway::inspect
