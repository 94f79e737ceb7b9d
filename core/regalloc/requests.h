#pragma once

#include "core/regalloc/lifetimes.h"

namespace spillway::regalloc {

/// Gives values the registers that they ask for, first come first served, and lists the binding requests that it has to
/// refuse. The result has Reg::None for all other values, and is empty if there are no requests.
IdMap<lir::VReg, Reg> grantRequests(const lir::Function& function, const Lifetimes& lifetimes,
                                    std::vector<Refusal>& refusals);

}  // namespace spillway::regalloc
