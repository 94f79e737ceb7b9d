#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "core/meta/options.h"
#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::ssa {

/// Says of a callee whether it may be inlined and then deoptimise. A call of it must record the caller's variables.
using InlinedCallees = std::function<bool(FunctionId)>;

/// Whether a variable stays in memory. With Locals::Stack, all do but a front end's temporaries.
inline bool isInFrame(const program::Variable& variable, const Options& options) {
  return variable.isStackArray || (options.locals == Locals::Stack && variable.isShown());
}

/// The SSA form of a checked function. With Locals::Stack its variables stay in memory, and only what is computed from
/// them is in SSA form.
///
/// It takes the inputs of the phis that it opens from `phiInputsLeft`, and gives up if that is too few.
std::optional<Function> build(const program::Program& program, const Options& options, FunctionId function,
                              uint64_t& phiInputsLeft, const InlinedCallees& inlined = {}, bool keepsTrails = false);

/// The phis that `build` leaves for the variables of a function that has compiled, each by its block in the source.
std::vector<std::pair<program::BlockId, VariableId>> findPhis(const program::Program& program, const Options& options,
                                                              FunctionId function);

}  // namespace spillway::ssa
