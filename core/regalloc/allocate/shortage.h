#pragma once

#include <cstdint>
#include <optional>

#include "core/regalloc/problem.h"

namespace spillway::regalloc {

/// An instruction that needs more registers of one class than there are, even with all else spilled.
struct Shortage {
  uint32_t instruction;
  uint32_t needed;
  uint32_t left;  // besides those that it takes for itself
};

std::optional<Shortage> findShortage(const Problem& problem);

}  // namespace spillway::regalloc
