#pragma once

#include <initializer_list>
#include <vector>

#include "core/opt/context.h"
#include "core/ssa/function.h"

namespace spillway::opt {

// The passes of opt=1, which need to know nothing of the program.

/// Computes what is constant, applies algebraic identities, and takes the branches that are decided.
void fold(ssa::Function& function);
/// Replaces a computation by an equal one that dominates it.
void numberValues(ssa::Function& function);
/// Removes what has no effect and no use. What may trap has an effect.
void removeDeadCode(ssa::Function& function);

/// A pass that has changed much ends with those three, or with some, so one that has changed nothing costs little.
inline void tidy(ssa::Function& function,
                 std::initializer_list<void (*)(ssa::Function&)> steps = {fold, numberValues, removeDeadCode}) {
  const Stopwatch::Aside timed(function.stopwatch, "tidying");
  for (const auto step : steps) step(function);
}

/// Keeps the parts of a slot as values, where its address is taken and does not escape. It is of opt=1 too.
void promoteSlots(ssa::Function& function, Context& context);

// The passes of opt=2.

/// Replaces calls by their callees' code, within budgets of node size.
void inlineCalls(ssa::Function& function, Context& context);
/// Turns each call through a pointer that is known into an Op::Call, and gives those. Inlining does so as it goes.
std::vector<ssa::ValueId> makeCallsDirect(ssa::Function& function, Context& context);

/// Replaces a call that only computes by an equal one that dominates it.
void reusePureCalls(ssa::Function& function, Context& context);
/// Replaces a loop that runs a few times, and a known number, by that many copies of its body.
void unrollFully(ssa::Function& function, Context& context);
/// Replaces a load by the value that was last stored or loaded there.
void eliminateLoads(ssa::Function& function, Context& context);
/// Its two parts for raw memory. The first gives the value of each read of a `const` at a known place. Both say
/// whether they have changed anything.
bool foldConstantReads(ssa::Function& function, Context& context);
bool eliminateReads(ssa::Function& function, Context& context);
/// Keeps the fields of an object that does not escape as values, and the object only in frame states.
void replaceScalars(ssa::Function& function, Context& context);
/// Drops the null checks and bounds checks that cannot fail.
void removeChecks(ssa::Function& function, Context& context);
/// Moves a loop's test to its bottom, and a copy of it before the loop.
void rotateLoops(ssa::Function& function, Context& context);
/// Moves before a loop what is the same on every round.
void hoistInvariants(ssa::Function& function, Context& context);
/// Makes a loop's checks once, before it. If one would fail, a copy of the loop that still has them runs instead.
void hoistChecks(ssa::Function& function, Context& context);
/// Divides by a constant with a multiplication and shifts.
void divideByMultiplying(ssa::Function& function, Context& context);
/// Replaces a multiple of a loop's counter by a counter of its own.
void reduceStrength(ssa::Function& function, Context& context);
/// Replaces a branch around a little arithmetic by `select`.
void convertIfs(ssa::Function& function, Context& context);
/// Has a small loop do several rounds for each test, and leaves the remainder to the original.
void unrollPartially(ssa::Function& function, Context& context);
/// Keeps each loop's blocks together, and puts those that end in a trap or a deoptimisation last.
void layOutBlocks(ssa::Function& function, Context& context);
/// Clears the upper half of an index's register where its value arrives, and not at each access.
void extendIndices(ssa::Function& function, Context& context);
/// Renames values where the part that needs a frame starts, so that an early return can do without one.
void separateEarlyReturns(ssa::Function& function, Context& context);

}  // namespace spillway::opt
