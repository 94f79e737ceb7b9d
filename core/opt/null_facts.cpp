#include "core/opt/null_facts.h"

#include <algorithm>

namespace spillway::opt {

using ssa::BlockId;
using ssa::ValueId;

std::optional<Relation> relationOf(const ssa::Function& function, ValueId condition, bool holds) {
  const Op op = function.opOf(condition);
  if (!isComparison(op) || isFloat(function.typeOf(function.operand(condition, 0)))) return std::nullopt;
  return Relation{holds ? op : opposite(op), function.operand(condition, 0), function.operand(condition, 1)};
}

std::optional<Relation> relationOnEntryTo(const ssa::Function& function, BlockId block) {
  const ssa::BlockList& predecessors = function.blocks[block].predecessors;
  if (predecessors.size() != 1) return std::nullopt;
  const ssa::Block& from = function.blocks[predecessors[0]];
  if (function.opOf(from.terminator()) != Op::Br) return std::nullopt;
  return relationOf(function, function.operand(from.terminator(), 0), from.successors[0] == block);
}

NullFacts::NullFacts(const ssa::Function& function, const ssa::Dominators& dominators)
    : function_(function), dominators_(dominators), isNeverNull_(function.values.size()) {
  Facts::Entries facts;
  for (const BlockId block : dominators.preorder()) gatherFrom(block, facts);

  IdMap<ValueId, BlockId> latest(function.values.size(), kNo<BlockId>);
  std::erase_if(facts, [&](const auto& fact) {
    BlockId& known = latest[fact.first];
    if (known != kNo<BlockId> && dominators.dominates(known, fact.second.block)) return true;
    known = fact.second.block;
    return false;
  });
  facts_ = {function.values.size(), facts};
  findPhisThatAreNeverNull();
}

void NullFacts::gatherFrom(BlockId block, Facts::Entries& facts) const {
  const auto learn = [&](const std::optional<Relation>& relation, size_t position) {
    const bool isAboutNull =
        relation && isReference(function_.typeOf(relation->a)) && function_.isConstant(relation->b);
    if (isAboutNull && relation->op == Op::Ne) facts.push_back({relation->a, {block, position}});
  };
  learn(relationOnEntryTo(function_, block), 0);
  const ssa::ValueList& code = function_.blocks[block].code;
  for (size_t i = 0; i < code.size(); ++i) {
    const ssa::Instruction& instruction = function_.values[code[i]];
    if (instruction.op == Op::New || instruction.op == Op::NewArray) facts.push_back({code[i], {block, i}});
    if (instruction.checksNull) facts.push_back({function_.operand(code[i], 0), {block, i + 1}});
    if (instruction.op == Op::Guard) learn(relationOf(function_, function_.operand(code[i], 0), true), i + 1);
  }
}

// It assumes the best of every phi and corrects itself, or after a few sweeps assumes the worst.
void NullFacts::findPhisThatAreNeverNull() {
  constexpr int kMaxSweeps = 6;
  std::vector<std::pair<BlockId, ValueId>> phis;
  for (const BlockId block : function_.blocks.ids()) {
    for (const ValueId phi : function_.blocks[block].phis) {
      isNeverNull_[phi] = isReference(function_.typeOf(phi));
      if (isNeverNull_[phi]) phis.emplace_back(block, phi);
    }
  }
  const auto isRefuted = [&](const std::pair<BlockId, ValueId>& phi) {
    const ssa::BlockList& predecessors = function_.blocks[phi.first].predecessors;
    for (size_t i = 0; i < predecessors.size(); ++i) {
      if (!isNotNull(function_.operand(phi.second, i), predecessors[i])) isNeverNull_[phi.second] = false;
    }
    return !isNeverNull_[phi.second];
  };
  for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
    if (std::erase_if(phis, isRefuted) == 0) return;
  }
  for (const auto& [block, phi] : phis) isNeverNull_[phi] = false;
}

bool NullFacts::isNotNull(ValueId value, BlockId block, size_t position) const {
  if (indexOf(value) >= isNeverNull_.size()) return false;
  if (isNeverNull_[value]) return true;
  const std::span<const Fact> facts = facts_[value];
  const auto after = std::partition_point(facts.begin(), facts.end(), [&](const Fact& fact) {
    return dominators_.placeInPreorder(fact.block) <= dominators_.placeInPreorder(block);
  });
  if (after == facts.begin()) return false;
  return after[-1].block == block ? after[-1].position <= position : dominators_.dominates(after[-1].block, block);
}

}  // namespace spillway::opt
