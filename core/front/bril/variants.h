#pragma once

#include <vector>

#include "core/front/bril/syntax.h"

namespace spillway::bril {

/// A name is a variable of the program for each type that it has.
struct Variant {
  NameId name{};
  ValueType type = ValueType::Int;
};

/// Those of a checked function in the order of their ids: the parameters, the other variables, and the shadows.
std::vector<Variant> variantsOf(const Function& function);

}  // namespace spillway::bril
