#pragma once

#include <optional>

#include "core/base/grouped.h"
#include "core/ssa/dominators.h"

namespace spillway::opt {

/// Where references are known not to be null: they are new, or have been compared with null, or have been used.
class NullFacts {
 public:
  NullFacts(const ssa::Function& function, const ssa::Dominators& dominators);

  /// Whether it is known just before the instruction number `position` of a block.
  bool isNotNull(ssa::ValueId value, ssa::BlockId block, size_t position = SIZE_MAX) const;

 private:
  /// Known from this instruction of a block on, and in all that the block dominates.
  struct Fact {
    ssa::BlockId block;
    size_t position;
  };

  using Facts = Grouped<ssa::ValueId, Fact>;

  void gatherFrom(ssa::BlockId block, Facts::Entries& facts) const;
  void findPhisThatAreNeverNull();

  const ssa::Function& function_;
  const ssa::Dominators& dominators_;
  Facts facts_;  // in the dominator tree's preorder, and none dominating another
  IdMap<ssa::ValueId, bool> isNeverNull_;
};

/// A comparison that holds on arriving in a block, because its one predecessor has branched on it.
struct Relation {
  Op op;
  ssa::ValueId a;
  ssa::ValueId b;
};

/// What is known if `condition` has the truth `holds`, where it compares anything but floats.
std::optional<Relation> relationOf(const ssa::Function& function, ssa::ValueId condition, bool holds);
std::optional<Relation> relationOnEntryTo(const ssa::Function& function, ssa::BlockId block);

}  // namespace spillway::opt
