#include "core/program/assignments.h"

#include <algorithm>
#include <vector>

#include "core/program/flow.h"

namespace spillway::program {
namespace {

/// Answers for a word's worth of variables at a time, so that memory does not grow with blocks times variables.
class PathSearch {
 public:
  static constexpr uint32_t kWidth = 64;

  PathSearch(const Function& function, uint32_t statement, uint32_t firstVariable)
      : function_(function), first_(firstVariable), sought_(function.flow.blocks.size()) {
    goBackThrough(blockOf(statement, function), statement, ~uint64_t{0});
    while (!pending_.empty()) {
      const BlockId block = pending_.back();
      pending_.pop_back();
      goBackThrough(block, function.flow.blocks[block].statements.end(), sought_[block]);
    }
  }

  Assigned answerFor(VariableId variable) const {
    if ((found_ & bitOf(variable)) == 0) return Assigned::Never;
    return (missed_ & bitOf(variable)) == 0 ? Assigned::Always : Assigned::Sometimes;
  }

 private:
  uint64_t bitOf(VariableId variable) const {
    const uint32_t place = indexOf(variable) - first_;
    return place < kWidth ? uint64_t{1} << place : 0;
  }

  /// What some statements leave assigned, and the slots that they leave released.
  struct Outcome {
    uint64_t assigned = 0;
    uint64_t released = 0;
  };

  Outcome outcomeOf(BlockId block, uint32_t end) const {
    Outcome outcome;
    for (const Assignee& parameter : function_.parametersOf(block)) outcome.assigned |= bitOf(parameter.variable);
    for (uint32_t i = function_.flow.blocks[block].statements.first; i < end; ++i) {
      const Statement& statement = function_.statements[i];
      const uint64_t made = statement.result.exists() ? bitOf(statement.result.variable) : 0;
      const uint64_t ended = statement.op == Op::Release ? bitOf(function_.operandsOf(statement)[0].variable) : 0;
      outcome = {(outcome.assigned | made) & ~ended, (outcome.released | ended) & ~made};
    }
    return outcome;
  }

  void goBackThrough(BlockId block, uint32_t end, uint64_t sought) {
    const auto [assigned, released] = outcomeOf(block, end);
    found_ |= sought & assigned;
    missed_ |= sought & released;
    sought &= ~(assigned | released);
    if (block == BlockId{0}) missed_ |= sought;
    for (const BlockId earlier : function_.flow.predecessors[block]) {
      if ((sought & ~sought_[earlier]) == 0) continue;
      sought_[earlier] |= sought;
      pending_.push_back(earlier);
    }
  }

  const Function& function_;
  uint32_t first_;
  IdMap<BlockId, uint64_t> sought_;  // the variables that some path from each block's end leaves alone
  std::vector<BlockId> pending_;
  uint64_t found_ = 0;   // assigned on some path
  uint64_t missed_ = 0;  // on some path, released or left alone all the way from the entry
};

}  // namespace

IdMap<VariableId, Assigned> assignedBefore(const Function& function, uint32_t statement) {
  IdMap<VariableId, Assigned> answers;
  while (answers.size() < function.variables.size()) {
    const auto first = static_cast<uint32_t>(answers.size());
    const PathSearch search(function, statement, first);
    const size_t end = std::min<size_t>(first + PathSearch::kWidth, function.variables.size());
    while (answers.size() < end) answers.add(search.answerFor(idAt<VariableId>(answers.size())));
  }
  return answers;
}

}  // namespace spillway::program
