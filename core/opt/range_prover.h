#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/opt/null_facts.h"
#include "core/ssa/dominators.h"

namespace spillway::opt {

/// Proves inequalities between `i32` values and arrays' lengths, as numbers and not modulo anything.
///
/// It searches backwards from the question, as ABCD does (Bodik, Gupta and Sarkar): through the comparisons and the
/// bounds checks that dominate the place, through additions that cannot wrap, and through phis by induction. The
/// search has a small budget, so its recursion is shallow and "no" means only that it has not found a proof.
class RangeProver {
 public:
  /// The number 0, a value, or the length of the array that a value is.
  struct Term {
    ssa::ValueId value = kNo<ssa::ValueId>;
    bool isLength = false;

    bool operator==(const Term&) const = default;
    uint64_t key() const { return uint64_t{indexOf(value)} << 1 | (isLength ? 1 : 0); }
  };

  /// Just before an instruction of a block.
  struct Place {
    ssa::BlockId block;
    size_t position = SIZE_MAX;
  };

  RangeProver(const ssa::Function& function, const ssa::Dominators& dominators);

  /// Whether `a + gap <= b`.
  bool proves(Term a, int64_t gap, Term b, Place place);
  bool isNotNegative(ssa::ValueId value, Place place) { return proves({}, 0, {value}, place); }

 private:
  /// `low + gap <= high` from `place` on. If it `isUnsigned`, it is so only where `high` is not negative, and then
  /// `low` is not negative either.
  struct Fact {
    Term low;
    int64_t gap;
    Term high;
    Place place;
    bool isUnsigned;
  };

  struct Goal {
    Term low;
    int64_t gap;
    Term high;
  };

  void gatherFrom(ssa::BlockId block);
  void learn(const Relation& relation, Place place);
  void add(const Fact& fact);
  Goal normalised(Goal goal) const;
  bool holdsAt(const Fact& fact, Place place) const;

  bool prove(Goal goal, Place place);
  bool byAssumption(const Goal& goal) const;
  bool byFacts(const Goal& goal, Place place);
  bool byLowsDefinition(const Goal& goal, Place place);
  bool byHighsDefinition(const Goal& goal, Place place);
  bool byInduction(const Goal& goal, bool onLow);
  std::pair<int64_t, int64_t> rangeOf(Term term) const;

  const ssa::Function& function_;
  const ssa::Dominators& dominators_;
  IdMap<ssa::ValueId, ssa::BlockId> homes_;
  std::unordered_map<uint64_t, std::vector<Fact>> factsAbout_;  // in the dominator tree's preorder
  std::vector<Goal> assumed_;
  int fuel_ = 0;
  int depth_ = 0;
};

}  // namespace spillway::opt
