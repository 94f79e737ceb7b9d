#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/analysis/flow.h"

namespace spillway::analysis {

/// In which a round visits the blocks. The answer is the same, but backwards it comes in fewer rounds.
enum class Order : uint8_t { Backwards, Forwards };

/// The record of solving these equations, starting from empty sets, until a round changes nothing:
///
///     out(B) = the union of in(S) for each successor S
///     in(B)  = use(B) + (out(B) - def(B))
struct Liveness {
  /// A block's sets, as one round has left them.
  struct Visit {
    uint32_t block = 0;
    Set out;
    Set in;
    bool changesOut = false;
    bool changesIn = false;
  };

  size_t blockCount() const { return use.size(); }
  /// With the last, which changes nothing.
  size_t roundCount() const { return visits.size() / blockCount(); }
  /// The place of a block's visit within each round.
  size_t turnOf(uint32_t block) const { return order == Order::Forwards ? block : blockCount() - 1 - block; }
  /// A block's latest visit among the first so many, or null.
  const Visit* visitAfter(size_t steps, uint32_t block) const;
  const Visit& fixedPointOf(uint32_t block) const { return *visitAfter(visits.size(), block); }

  Order order = Order::Backwards;
  std::vector<Set> use;  // what a block reads before it assigns it
  std::vector<Set> def;
  std::vector<Visit> visits;
};

/// Nothing if the rounds would read more than `mostWork` members of sets.
std::optional<Liveness> solveLiveness(const Flow& flow, Order order, size_t mostWork);

}  // namespace spillway::analysis
