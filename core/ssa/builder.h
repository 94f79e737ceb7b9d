#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/meta/options.h"
#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::ssa {

/// Says of a callee whether it may be inlined and then deoptimise. A call of it must record the caller's variables.
using InlinedCallees = std::function<bool(FunctionId)>;

/// The SSA form of a checked function. With Locals::Stack its variables stay in memory, and only what is computed from
/// them is in SSA form.
///
/// It takes the inputs of the phis that it opens from `phiInputsLeft`, and gives up if that is too few.
std::optional<Function> build(const program::Program& program, const Options& options, FunctionId function,
                              uint64_t& phiInputsLeft, const InlinedCallees& inlined = {}, bool keepsTrails = false);

}  // namespace spillway::ssa
