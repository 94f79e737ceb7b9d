#include "core/ssa/compiled_region.h"

namespace spillway::ssa {
namespace {

ShortList<program::BlockId> targetsOf(const program::Statement& terminator, program::BlockId block,
                                      const program::Function& function) {
  const std::span<const program::BlockId> distinct = function.flow.successors[block];
  if (terminator.op == Op::Switch) return ShortList(distinct);
  ShortList<program::BlockId> targets;
  for (const program::Target& target : function.targetsOf(terminator))
    targets.push_back(function.labels[target.label].block);
  return targets;
}

Stretch stretchFrom(program::BlockId block, const program::Function& function, const Options& options) {
  Stretch stretch = {{function.flow.blocks[block].statements.first, 0}};
  do {
    for (const program::Statement& statement : function.statementsOf(block)) {
      ++stretch.statements.count;
      if (alwaysDeoptimises(statement, options)) return stretch;
      if (isTerminator(statement.op)) return {stretch.statements, targetsOf(statement, block, function)};
    }
    block = idAt<program::BlockId>(indexOf(block) + 1);
  } while (function.startsWithSideExit(block));
  stretch.successors = {block};
  return stretch;
}

}  // namespace

bool alwaysDeoptimises(const program::Statement& statement, const Options& options) {
  return statement.op == Op::Deopt || statement.op == Op::Throw ||
         (statement.op == Op::Guard && options.stress == Stress::Deopt);
}

IdMap<program::BlockId, std::optional<Stretch>> findCompiledRegion(const program::Function& function,
                                                                   const Options& options) {
  IdMap<program::BlockId, std::optional<Stretch>> region(function.flow.blocks.size());
  std::vector<program::BlockId> pending = {program::BlockId{0}};
  while (!pending.empty()) {
    const program::BlockId block = pending.back();
    pending.pop_back();
    if (region[block]) continue;
    region[block] = stretchFrom(block, function, options);
    pending.insert(pending.end(), region[block]->successors.begin(), region[block]->successors.end());
  }
  return region;
}

}  // namespace spillway::ssa
