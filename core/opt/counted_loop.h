#pragma once

#include <optional>

#include "core/opt/loop_nest.h"

namespace spillway::opt {

/// A header's phi that goes up or down by the same amount on every round.
struct Induction {
  ssa::ValueId phi;
  ssa::ValueId start;
  ssa::ValueId next;
  ssa::ValueId step;  // invariant
};

std::optional<Induction> inductionOf(const LoopNest& nest, ssa::LoopId loop, ssa::ValueId phi);

/// A loop that goes on while `counter + lead` compares as `relation` with an invariant limit. It may have other exits.
struct CountedLoop {
  Induction counter;
  ssa::BlockId test;
  ssa::ValueId lead;  // a constant, or else the step itself
  Op relation;
  ssa::ValueId limit;

  bool ascends() const { return relation == Op::Lt || relation == Op::Le; }
  bool descends() const { return relation == Op::Gt || relation == Op::Ge; }
  bool isStrict() const { return relation == Op::Lt || relation == Op::Gt; }
};

/// The block whose branch either leaves the loop or goes straight to the next round, if the loop ends so.
std::optional<ssa::BlockId> bottomTestOf(const LoopNest& nest, ssa::LoopId loop);

/// What the branch at the end of `test` counts, if it is one of the loop's exits and does count.
std::optional<CountedLoop> countedBy(const LoopNest& nest, ssa::LoopId loop, ssa::BlockId test);

/// An integer constant's value, as signed.
std::optional<int64_t> numberOf(const ssa::Function& function, ssa::ValueId value);

}  // namespace spillway::opt
