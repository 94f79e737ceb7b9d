#include "core/regalloc/allocate/allocate.h"

#include <utility>

#include <fmt/format.h>

#include "core/regalloc/allocate/shortage.h"
#include "core/regalloc/colouring/colouring.h"
#include "core/regalloc/linear_scan/linear_scan.h"
#include "core/regalloc/move_cleanup.h"
#include "core/regalloc/reference_maps.h"
#include "core/regalloc/requests.h"
#include "core/regalloc/resolver.h"
#include "core/regalloc/spill_slots.h"

namespace spillway::regalloc {
namespace {

/// Runs the allocator that is asked for. Gives the instruction at which a colouring by hand cannot be completed.
std::optional<uint32_t> placePieces(const Problem& problem, const Task& task, Allocation& allocation) {
  Record* const record = task.record;
  if (record != nullptr) {
    record->registers.assign(task.registers.begin(), task.registers.end());
    record->ranges = problem.lifetimes.ranges;
    record->blocked = problem.lifetimes.blocked;
  }
  if (task.allocator == Allocator::Colouring) {
    const ColouringOutcome outcome =
        colour(problem, task.byHand, allocation, record == nullptr ? nullptr : &record->rounds);
    if (outcome.is == ColouringOutcome::Is::Coloured) {
      if (record != nullptr) record->allocator = Allocator::Colouring;
      return std::nullopt;
    }
    if (!task.byHand.empty()) return outcome.instruction;
    allocation.yielded = outcome.is == ColouringOutcome::Is::TooLarge ? Yield::TooLarge : Yield::Stuck;
  }
  if (record != nullptr) {
    record->rounds.clear();
    record->isTooLarge = allocation.yielded == Yield::TooLarge || !findFirstGraphs(problem, record->rounds);
    if (record->isTooLarge) record->rounds.clear();
  }
  scanLinearly(problem, allocation, record == nullptr ? nullptr : &record->scan);
  return std::nullopt;
}

}  // namespace

Attempt allocate(lir::Function& function, const Task& task) {
  const Loops loops(function);
  Result<Lifetimes> lifetimes = findLifetimes(function, loops);
  if (!lifetimes) return {lifetimes.failure()};
  Allocation allocation;
  const Problem problem = {function,       *lifetimes,       loops,
                           task.registers, task.calleeSaved, grantRequests(function, *lifetimes, allocation.refusals)};
  if (const std::optional<Shortage> shortage = findShortage(problem)) {
    return {
        Failure{fmt::format("an instruction here that needs {} registers at once, where regs leaves it {}; raise regs",
                            shortage->needed, shortage->left)},
        shortage->instruction};
  }
  if (const std::optional<uint32_t> culprit = placePieces(problem, task, allocation))
    return {Failure{"an instruction here that needs a register, and the chosen colours leave it none; spill another "
                    "value that is live there"},
            culprit};

  assignSpillSlots(function, *lifetimes, allocation.pieces);
  allocation.ranges = std::move(lifetimes->ranges);
  // Memory peaks in what follows, which has no need of these.
  lifetimes->uses = {};
  lifetimes->hints = {};
  resolve(function, *lifetimes, loops, {task.registers, task.calleeSaved}, allocation);
  auto references = findReferences(function, allocation);
  if (!references) return {references.failure()};
  allocation.references = std::move(*references);
  removeRedundantMoves(function, allocation);
  hoistBackEdgeMoves(function, *lifetimes, allocation);
  return {std::move(allocation)};
}

}  // namespace spillway::regalloc
