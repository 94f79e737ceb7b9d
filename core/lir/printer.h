#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/lir/lir.h"

namespace spillway::lir {

using VariableNamer = std::function<std::string_view(VariableId)>;

/// "v12", or "acc.12" where it stands for a variable; a constant's bits.
std::string nameOf(VReg vreg, const Function& function, const VariableNamer& nameVariable);

/// The function as text for people, with each operand's constraint.
std::string print(const Function& function, const VariableNamer& nameVariable);

using VRegNamer = std::function<std::string(VReg)>;

/// The text of each instruction, with other names for the values. A label's names its block and its phis.
std::vector<std::string> printInstructions(const Function& function, const VariableNamer& nameVariable,
                                           const VRegNamer& nameValue);

}  // namespace spillway::lir
