#pragma once

#include <string>

#include "core/compile/compilation.h"
#include "core/inspect/code/location.h"
#include "core/meta/site.h"

namespace spillway::inspect {

/// What to call a variable of some compiled code.
struct VariableName {
  LocalId id{};
  std::string name;
  std::string inlinedFrom;  // its function, if it is an inlined one and another has a variable of that name

  bool operator==(const VariableName&) const = default;
};

struct VariableReport : VariableName {
  NamedType type;
  FunctionId function{};  // whose source has it
  VariableId original{};  // there
};

/// A function's own, and then those of the calls that it has inlined.
using Variables = IdMap<LocalId, VariableReport>;

Variables variablesOf(const Compilation& compilation, FunctionId function);

}  // namespace spillway::inspect
