#include "core/front/bril/inference.h"

#include <optional>
#include <set>
#include <utility>

#include "core/base/grouped.h"
#include "core/base/limits.h"
#include "core/base/liveness.h"

namespace spillway::bril {
namespace {

using LiveNames = LiveSets<BlockId, NameId>;

Grouped<BlockId, BlockId> predecessorsIn(const Function& function) {
  Grouped<BlockId, BlockId>::Entries edges;
  for (const BlockId id : function.blocks.ids()) {
    if (!function.blocks[id].isReachable) continue;
    for (const BlockId successor : function.blocks[id].successors) edges.emplace_back(successor, id);
  }
  return {function.blocks.size(), edges};
}

std::optional<LiveNames> findLiveNames(const Function& function) {
  const Grouped<BlockId, BlockId> predecessors = predecessorsIn(function);
  LiveInFinder<BlockId, NameId> finder(predecessors, function.names.size());
  IdMap<NameId, BlockId> lastAssignedIn(function.names.size(), kNo<BlockId>);
  const auto assign = [&](NameId name, BlockId block) {
    if (std::exchange(lastAssignedIn[name], block) != block) finder.addDefinition(name, block);
  };
  for (const Mention& parameter : function.parameters) assign(parameter.name, kEntry);
  for (const BlockId id : function.blocks.ids()) {
    if (!function.blocks[id].isReachable) continue;
    for (const Instruction& instruction : function.blocks[id].instructions) {
      for (const Mention& argument : instruction.arguments) {
        if (lastAssignedIn[argument.name] != id) finder.addExposedUse(argument.name, id);
      }
      if (instruction.result.exists()) assign(instruction.result.name, id);
    }
  }
  return finder.solve(limits::kLiveValues);
}

/// A forward analysis, in which each block has a set of types for each name that is live on entry.
class TypeFlow {
 public:
  TypeFlow(Function& function, const LiveNames& live)
      : function_(function), live_(live), current_(function.names.size()) {
    for (const BlockId id : function.blocks.ids()) {
      onEntry_.add(std::vector<TypeSet>(live[id].size()));
      if (function.blocks[id].isReachable) pending_.insert(id);
    }
  }

  void run() {
    for (const Mention& parameter : function_.parameters) current_[parameter.name] = parameter.types;
    // In rounds from top to bottom, so that a loop with many branches is not started again for each.
    for (BlockId last = kEntry; !pending_.empty();) {
      const auto next = pending_.lower_bound(last);
      last = pending_.extract(next == pending_.end() ? pending_.begin() : next).value();
      passThrough(last);
      for (const BlockId successor : function_.blocks[last].successors) flowInto(successor);
    }
  }

 private:
  void passThrough(BlockId block) {
    auto types = onEntry_[block].begin();
    for (const NameId name : live_[block]) current_[name] = *types++;
    for (Instruction& instruction : function_.blocks[block].instructions) {
      for (Mention& argument : instruction.arguments) argument.types = current_[argument.name];
      if (!instruction.result.exists()) continue;
      instruction.result.types = typesGivenBy(instruction);
      current_[instruction.result.name] = instruction.result.types;
    }
  }

  void flowInto(BlockId block) {
    auto types = onEntry_[block].begin();
    for (const NameId name : live_[block]) {
      const TypeSet merged = *types | current_[name];
      if (std::exchange(*types++, merged) != merged) pending_.insert(block);
    }
  }

  Function& function_;
  const LiveNames& live_;
  IdMap<BlockId, std::vector<TypeSet>> onEntry_;
  IdMap<NameId, TypeSet> current_;
  std::set<BlockId> pending_;
};

}  // namespace

TypeSet typesGivenBy(const Instruction& instruction) {
  const TypeSet stated = instruction.statedType ? *instruction.statedType : TypeSet();
  if (instruction.operation->copies()) return instruction.arguments[0].types;
  switch (instruction.form()) {
    case Form::Const:
      return instruction.literalType;
    case Form::Undef:
      return instruction.isImplied || !stated.empty() ? stated : ValueType::Int;
    case Form::Call:
      return stated.empty() && instruction.signature != nullptr ? instruction.signature->result : stated;
    case Form::Alloc:
      return stated;
    case Form::Load:
      return instruction.arguments[0].types.pointees();
    case Form::PointerAdd:
      return instruction.arguments[0].types & TypeSet::pointers();
    default:
      return instruction.operation->gives;
  }
}

bool inferTypes(Function& function) {
  const std::optional<LiveNames> live = findLiveNames(function);
  if (!live) return false;
  for (const NameId name : (*live)[kEntry]) function.names[name].mayBeUnassigned = true;
  TypeFlow(function, *live).run();
  return true;
}

}  // namespace spillway::bril
