#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/compile/compilation.h"
#include "core/inspect/code/location.h"

namespace spillway::inspect {

/// Where a parameter arrives, or the result leaves.
struct Passage {
  NamedType type;
  Location location;
  bool isByAddress = false;        // what is there is the address of the value
  std::optional<InRegister> rest;  // the second half of an aggregate
};

struct ParameterReport {
  std::string name;
  Passage passage;
};

struct SignatureReport {
  std::vector<ParameterReport> parameters;
  bool isVariadic = false;
  bool isUntyped = false;  // assembly whose types nobody has stated, so that the rest is empty
  std::optional<Passage> result;
};

/// It needs no description of the function.
SignatureReport signatureOf(const Compilation& compilation, FunctionId function);

}  // namespace spillway::inspect
