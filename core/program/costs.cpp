#include "core/program/costs.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/program/live_variables.h"
#include "core/program/locking.h"

namespace spillway::program {
namespace {

/// Values at safepoints, summed. Neither count depends on the level of optimisation, so that a program is accepted at
/// all levels or at none.
struct RecordedTally {
  uint64_t needed = 0;  // locks, references, and every variable where the interpreter may go on
  uint64_t whole = 0;   // if each safepoint had every variable
};

/// A block takes its locks from its predecessors, and each of its safepoints lists them.
uint64_t locksRecordedIn(const Block& block, const Function& function) {
  uint32_t held = block.lockCount;
  uint64_t total = held;
  for (const Statement& statement : block.statements.of(function.statements)) {
    if (isSafepoint(statement.op)) total += held;
    held = locksAfter(statement.op, held);
  }
  return total;
}

void addRecordedValues(const Function& function, const Options& options, RecordedTally& tally) {
  const bool hasState = hasStateToShow(function);
  const bool needsAll = options.locals == Locals::Stack && hasState;
  // These are recorded whether they are live or not.
  const auto pinned = static_cast<size_t>(std::count_if(function.variables.begin(), function.variables.end(),
                                                        [](const Variable& each) { return each.isAddressTaken; }));
  std::optional<LiveVariables> live;
  for (const Block& block : function.flow.blocks) {
    if (!block.isReachable) continue;
    const uint64_t locks = locksRecordedIn(block, function);
    tally.needed += locks;
    tally.whole += locks;
    for (uint32_t index = block.statements.end(); index-- > block.statements.first;) {
      const Statement& statement = function.statements[index];
      if (!isSafepoint(statement.op)) continue;
      if (!live) live.emplace(function);
      live->moveTo(index);
      tally.needed += needsAll || mayResumeAt(statement) ? live->count() + pinned : live->referenceCount();
      tally.whole += live->count() + (hasState ? pinned : 0);
    }
  }
}

Costs checkRecordedValues(const Draft& draft, const Options& options, Problems& problems) {
  const uint64_t limit = limits::kRecordedValues(countInstructions(draft));
  RecordedTally tally;
  for (const Function& function : draft.functions) {
    addRecordedValues(function, options, tally);
    if (tally.needed <= limit) continue;
    problems.error(
        {function.position},
        fmt::format("{} takes the program past the limit of {} million values recorded at safepoints, plus {} for each "
                    "instruction",
                    inQuotes(function.name), limits::kRecordedValues.least / 1'000'000,
                    limits::kRecordedValues.perInstruction),
        "each call and allocation records the locks and references that are live, and each guard every live variable");
    break;
  }
  return {.affordsWholeFrames = tally.whole <= limit};
}

void checkPrintedItems(const Draft& draft, Problems& problems) {
  uint64_t items = 0;
  for (const Function& function : draft.functions) {
    for (const Statement& statement : function.statements) {
      if (statement.op == Op::Print) items += statement.operands.count;
      if (items <= limits::kPrintedItems) continue;
      return problems.error(
          {statement.position},
          fmt::format("this takes the program past the limit of {} items in its prints", limits::kPrintedItems));
    }
  }
}

}  // namespace

uint64_t countInstructions(const Draft& draft) {
  uint64_t count = 0;
  for (const Function& function : draft.functions) count += function.statements.size();
  return count;
}

Costs checkCosts(const Draft& draft, const Options& options, Problems& problems) {
  checkPrintedItems(draft, problems);
  return checkRecordedValues(draft, options, problems);
}

}  // namespace spillway::program
