#include "core/program/flow.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/liveness.h"
#include "core/program/locking.h"

namespace spillway::program {
namespace {

constexpr BlockId kEntry{0};

// Later stages pay for each edge, and switches over the same labels have far more edges than blocks.
constexpr uint64_t kMaxLiveAlongEdges = uint64_t{3} * limits::kLiveValues;

class FlowChecker {
 public:
  FlowChecker(Function& function, const Draft& draft, Problems& problems)
      : function_(function), draft_(draft), flow_(function.flow), problems_(problems) {}

  void run() {
    cutIntoBlocks();
    connectReachableBlocks();
    checkEnd();
    checkLocking(function_, problems_);
    if (!findLiveVariables()) return reportTooManyLiveValues(limits::kLiveValues, "blocks");
    if (liveAlongEdges() > kMaxLiveAlongEdges) return reportTooManyLiveValues(kMaxLiveAlongEdges, "jumps");
    for (const VariableId variable : flow_.liveIn[kEntry]) {
      if (!problems_.full()) reportEarlyRead(variable);
    }
  }

 private:
  void cutIntoBlocks() {
    flow_.blocks.reserve(function_.labels.size() + 2);
    BlockId block = flow_.blocks.add({});
    auto label = function_.labelsInOrder.begin();
    for (uint32_t index = 0; index < function_.statements.size(); ++index) {
      for (; label != function_.labelsInOrder.end() && function_.labels[*label].statement == index; ++label) {
        block = flow_.blocks.add({.statements = {index, 0}, .label = *label});
        function_.labels[*label].block = block;
      }
      if (!fallsThrough(block) || function_.statements[index].hasSideExit())
        block = flow_.blocks.add({.statements = {index, 0}});
      ++flow_.blocks[block].statements.count;
    }
  }

  bool fallsThrough(BlockId block) const {
    const std::span<const Statement> statements = function_.statementsOf(block);
    return statements.empty() || !isTerminator(statements.back().op);
  }

  void connectReachableBlocks() {
    Grouped<BlockId, BlockId>::Entries edges;
    IdMap<BlockId, BlockId> lastReachedFrom(flow_.blocks.size(), kNo<BlockId>);
    std::vector<BlockId> reached = {kEntry};
    flow_.blocks[kEntry].isReachable = true;
    const auto connect = [&](BlockId from, BlockId to) {
      if (std::exchange(lastReachedFrom[to], from) != from) edges.emplace_back(from, to);
      if (!std::exchange(flow_.blocks[to].isReachable, true)) reached.push_back(to);
    };
    for (size_t next = 0; next < reached.size(); ++next) {
      const BlockId block = reached[next];
      if (fallsThrough(block)) {
        const BlockId following = checkedFallThrough(block);
        connect(block, following);
        if (function_.startsWithSideExit(following))
          connect(block, function_.sideExitOf(function_.statementsOf(following)[0]).block);
        continue;
      }
      for (const Target& target : function_.targetsOf(function_.statementsOf(block).back())) {
        connect(block, function_.labels[target.label].block);
      }
    }
    flow_.successors = {flow_.blocks.size(), edges};
    for (auto& [from, to] : edges) std::swap(from, to);
    flow_.predecessors = {flow_.blocks.size(), edges};
  }

  BlockId checkedFallThrough(BlockId block) {
    const auto next = idAt<BlockId>(indexOf(block) + 1);
    if (flow_.blocks[next].label == kNo<LabelId>) return next;
    const Label& label = function_.labels[flow_.blocks[next].label];
    if (label.parameters.count > 0) {
      problems_.error({label.position},
                      fmt::format("the code above falls into {}, which has parameters", inQuotes(label.name)),
                      "end it with a jump that passes them");
    }
    return next;
  }

  void checkEnd() {
    if (function_.resultType == Type::None || !flow_.blocks[idAt<BlockId>(flow_.blocks.size() - 1)].isReachable) return;
    problems_.error({function_.statements.back().position},
                    fmt::format("{} can reach its end without a result", inQuotes(function_.name)),
                    fmt::format("expected 'ret' with {} {}", isReference(function_.resultType) ? "a value of" : "an",
                                draft_.nameOf(function_.resultType)));
  }

  /// Visits a block's reads and assignments in the order in which they happen.
  template <class Read, class Assign>
  void visitAccesses(BlockId block, Read read, Assign assign) const {
    for (const Assignee& parameter : function_.parametersOf(block)) assign(parameter.variable);
    for (const Statement& statement : function_.statementsOf(block)) {
      function_.forEachRead(statement, read);
      if (statement.result.exists()) assign(statement.result.variable);
    }
  }

  bool findLiveVariables() {
    const size_t count = function_.variables.size();
    LiveInFinder<BlockId, VariableId> finder(flow_.predecessors, count);
    IdMap<VariableId, BlockId> lastSeenIn(count, kNo<BlockId>);
    IdMap<VariableId, BlockId> lastAssignedIn(count, kNo<BlockId>);
    for (const BlockId block : flow_.blocks.ids()) {
      if (!flow_.blocks[block].isReachable) continue;
      const auto read = [&](const Operand& operand) {
        if (std::exchange(lastSeenIn[operand.variable], block) != block) finder.addExposedUse(operand.variable, block);
      };
      const auto assign = [&](VariableId variable) {
        lastSeenIn[variable] = block;
        if (std::exchange(lastAssignedIn[variable], block) != block) finder.addDefinition(variable, block);
      };
      visitAccesses(block, read, assign);
    }
    auto liveIn = finder.solve(limits::kLiveValues);
    if (liveIn) flow_.liveIn = std::move(*liveIn);
    return liveIn.has_value();
  }

  void reportTooManyLiveValues(uint64_t limit, std::string_view summedOver) {
    problems_.error({function_.position},
                    fmt::format("{} has more than the limit of {} million live values, summed over its {}",
                                inQuotes(function_.name), limit / 1'000'000, summedOver));
  }

  uint64_t liveAlongEdges() const {
    uint64_t total = 0;
    for (const BlockId block : flow_.blocks.ids()) {
      total += uint64_t{flow_.liveIn[block].size()} * flow_.predecessors[block].size();
    }
    return total;
  }

  /// Follows the paths on which the variable has no value, to the nearest read of it.
  void reportEarlyRead(VariableId variable) {
    std::vector<BlockId> reached = {kEntry};
    IdMap<BlockId, bool> isReached(flow_.blocks.size());
    for (size_t next = 0; next < reached.size(); ++next) {
      bool isAssigned = false;
      const Operand* earlyRead = nullptr;
      const auto read = [&](const Operand& operand) {
        if (operand.variable == variable && !isAssigned && earlyRead == nullptr) earlyRead = &operand;
      };
      visitAccesses(reached[next], read, [&](VariableId assigned) { isAssigned = isAssigned || assigned == variable; });
      if (earlyRead != nullptr) {
        return problems_.error(placeOf(*earlyRead, function_),
                               inQuotes(function_.variables[variable].name) + " may be unassigned here",
                               "every path to this line must assign it first");
      }
      for (const BlockId successor : flow_.successors[reached[next]]) {
        if (isAssigned || isReached[successor]) continue;
        isReached[successor] = true;
        reached.push_back(successor);
      }
    }
  }

  Function& function_;
  const Draft& draft_;
  FlowGraph& flow_;
  Problems& problems_;
};

}  // namespace

void checkFlow(Function& function, const Draft& draft, Problems& problems) {
  FlowChecker(function, draft, problems).run();
}

BlockId blockOf(uint32_t statement, const Function& function) {
  const IdMap<BlockId, Block>& blocks = function.flow.blocks;
  const auto isBefore = [&](const Block& block) { return block.statements.end() <= statement; };
  return idAt<BlockId>(std::partition_point(blocks.begin(), blocks.end(), isBefore) - blocks.begin());
}

}  // namespace spillway::program
