#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/regalloc/problem.h"
#include "core/regalloc/record/record.h"

namespace spillway::regalloc {

struct ColouringOutcome {
  enum class Is : uint8_t {
    Coloured,
    TooLarge,
    Stuck,  // `instruction` needs a register that no spill can free, or the choices that were made by hand conflict
  };

  Is is = Is::Coloured;
  uint32_t instruction = 0;
};

/// Iterated register coalescing, after George and Appel, with Briggs's optimistic spilling and biased colouring. Each
/// class of registers has its own graph, which is built again after each round that spills. The values in `byHand`
/// get what it says. Each round is added to `rounds`, unless that is null. The allocation changes only on success.
ColouringOutcome colour(const Problem& problem, std::span<const HandChoice> byHand, Allocation& allocation,
                        std::vector<Round>* rounds);

/// The graphs that colouring starts from, as rounds without steps. Says whether they are small enough.
bool findFirstGraphs(const Problem& problem, std::vector<Round>& rounds);

}  // namespace spillway::regalloc
