#pragma once

#include <functional>
#include <string>

#include "core/lir/lir.h"

namespace spillway::lir {

using VariableNamer = std::function<std::string_view(VariableId)>;

/// "v12", or "acc.12" where it stands for a variable; a constant's bits.
std::string nameOf(VReg vreg, const Function& function, const VariableNamer& nameVariable);

/// The function as text for people, with each operand's constraint.
std::string print(const Function& function, const VariableNamer& nameVariable);

}  // namespace spillway::lir
