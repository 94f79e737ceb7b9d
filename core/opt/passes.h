#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/ssa/function.h"

namespace spillway::opt {

/// Computes what is constant, applies algebraic identities, and takes the branches that are decided.
void fold(ssa::Function& function);

/// Replaces a computation by an equal one that dominates it.
void numberValues(ssa::Function& function);

/// Removes what has no effect and no use. What may trap has an effect.
void removeDeadCode(ssa::Function& function);

struct Pass {
  std::string_view name;
  void (*run)(ssa::Function&);
  uint8_t level;    // the least `opt` at which it runs
  uint32_t growth;  // its size contract: the most by which it may multiply a function's node size
};

/// The growth of a pass that opts out of the size contract.
constexpr uint32_t kAnyGrowth = 65535;

constexpr std::array<Pass, 3> kPipeline = {{
    {"fold", fold, 1, 2},                     // an operation that stays may gain a constant of its own
    {"value numbering", numberValues, 1, 2},  // it folds again
    {"dead code", removeDeadCode, 1, 1},
}};

constexpr bool keepsSizeContract(const Pass& pass, uint64_t sizeBefore, uint64_t sizeAfter) {
  return pass.growth == kAnyGrowth || sizeAfter <= sizeBefore * pass.growth;
}

}  // namespace spillway::opt
