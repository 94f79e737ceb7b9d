#include "core/program/locking.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

namespace spillway::program {
namespace {

/// The locks held at the end of a block, unless it breaks a rule.
std::optional<uint32_t> locksAtEndOf(BlockId block, const Function& function, Problems& problems) {
  uint32_t held = function.flow.blocks[block].lockCount;
  for (const Statement& statement : function.statementsOf(block)) {
    if (statement.op == Op::Unlock && held == 0) {
      problems.error({statement.position}, "this function holds no lock here for 'unlock' to release");
      return std::nullopt;
    }
    if ((statement.op == Op::Ret || statement.op == Op::Tail) && held > 0) {
      problems.error({statement.position},
                     fmt::format("{} returns here with {} held", inQuotes(function.name), counted(held, "lock")),
                     "each 'lock' needs an 'unlock'");
      return std::nullopt;
    }
    held = locksAfter(statement.op, held);
  }
  return held;
}

}  // namespace

void checkLocking(Function& function, Problems& problems) {
  const auto isLocking = [](const Statement& statement) {
    return statement.op == Op::Lock || statement.op == Op::Unlock;
  };
  if (std::none_of(function.statements.begin(), function.statements.end(), isLocking)) return;

  FlowGraph& flow = function.flow;
  IdMap<BlockId, bool> isReached(flow.blocks.size());
  std::vector<BlockId> reached = {BlockId{0}};
  for (size_t next = 0; next < reached.size(); ++next) {
    const std::optional<uint32_t> held = locksAtEndOf(reached[next], function, problems);
    if (!held) return;
    for (const BlockId id : flow.successors[reached[next]]) {
      Block& successor = flow.blocks[id];
      if (!isReached[id]) {
        isReached[id] = true;
        successor.lockCount = *held;
        reached.push_back(id);
      } else if (successor.lockCount != *held) {
        const Label& label = function.labels[successor.label];
        return problems.error({label.position},
                              fmt::format("{} is reached with {} held and also with {}", inQuotes(label.name),
                                          counted(successor.lockCount, "lock"), *held),
                              "all paths to a label must hold the same number");
      }
    }
  }
}

}  // namespace spillway::program
