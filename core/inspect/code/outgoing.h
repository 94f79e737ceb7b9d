#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/compile/compilation.h"
#include "core/inspect/code/location.h"

namespace spillway::inspect {

/// What some bytes of the outgoing area are to a callee.
struct CalleesParameter {
  FunctionId callee{};
  uint32_t index = 0;
  Slice bytes;  // from rsp at the call
  std::string calleeName;
  std::string name;
  NamedType type;
  bool isByAddress = false;  // they are the address of a copy
  bool isRoot = false;       // some reference map of the callee has them
};

/// Those that a function takes on the stack, lowest first.
std::vector<CalleesParameter> stackParametersOf(const Compilation& compilation, FunctionId callee);

}  // namespace spillway::inspect
