#pragma once

#include <span>
#include <vector>

#include "core/program/program.h"

namespace spillway::program {

/// What some functions can come to use: by calling it, by taking its address, or through data that holds its address.
struct Reach {
  IdMap<FunctionId, bool> functions;  // the roots too
  IdMap<DataId, bool> data;

  std::vector<FunctionId> listOfFunctions() const;
};

/// Any of `ends` may be reached, but what it uses in turn is not followed.
Reach reachFrom(const Draft& program, std::span<const FunctionId> roots, std::span<const FunctionId> ends = {});
Reach reachFrom(const Draft& program, FunctionId root);

}  // namespace spillway::program
