#include "core/compile/ssa_flow.h"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/ssa/printer.h"

namespace spillway::pipeline {
namespace {

class SsaFlowMaker {
 public:
  SsaFlowMaker(const ssa::Function& function, const program::Program& program)
      : function_(function),
        spelling_(ssa::spell(function, program)),
        phiOperandIndices_(function.phiOperandIndices()),
        values_(function.values.size(), analysis::kNone),
        blocks_(function.blocks.size(), analysis::kNone) {}

  analysis::Flow run() {
    function_.forEachInstruction([&](ssa::BlockId, ssa::ValueId value) {
      if (spelling_.names[value].empty()) return;
      values_[value] = static_cast<uint32_t>(flow_.values.size());
      flow_.values.push_back({spelling_.names[value]});
    });
    for (const ssa::BlockId id : function_.blocks.ids()) {
      if (spelling_.labels[id].empty()) continue;
      blocks_[id] = static_cast<uint32_t>(flow_.blocks.size());
      flow_.blocks.emplace_back().name = id == ssa::kEntry ? "entry" : spelling_.labels[id];
    }
    for (const ssa::BlockId id : function_.blocks.ids()) {
      if (blocks_[id] != analysis::kNone) fill(id, flow_.blocks[blocks_[id]]);
    }
    std::vector<bool> isLabelled(flow_.blocks.size(), true);
    isLabelled[0] = false;
    makeNamesDistinct(flow_, isLabelled);
    return std::move(flow_);
  }

 private:
  using Flow = analysis::Flow;

  uint32_t lineOf(ssa::ValueId value) const { return function_.origins[value].line.number(); }

  void fill(ssa::BlockId id, Flow::Block& block) {
    const ssa::Block& own = function_.blocks[id];
    block.line = id == ssa::kEntry ? function_.line.number() : lineOf(own.code[0]);
    if (id == ssa::kEntry) {
      for (const ssa::ValueId parameter : function_.parameters) addParameter(parameter, block);
      for (const std::string_view text : linesOf(spelling_.constants))
        block.instructions.push_back({fmt::format("{}  ; a constant, which is never live", trimmed(text))});
    }
    for (const ssa::ValueId phi : own.phis) addParameter(phi, block);
    for (const ssa::ValueId value : own.code) {
      if (!spelling_.statements[value].empty()) addStatement(value, block);
    }
    addWaysOut(id, block);
  }

  void addParameter(ssa::ValueId value, Flow::Block& block) const {
    if (values_[value] == analysis::kNone) return;
    block.parameters.push_back(values_[value]);
    note(value, true, value, block);
  }

  void note(ssa::ValueId value, bool isWrite, ssa::ValueId by, Flow::Block& block) const {
    if (values_[value] != analysis::kNone) block.accesses.push_back({values_[value], isWrite, lineOf(by)});
  }

  void addStatement(ssa::ValueId value, Flow::Block& block) const {
    for (const std::string_view text : linesOf(spelling_.statements[value]))
      block.instructions.push_back({std::string(trimmed(text)), lineOf(value)});
    for (const ssa::ValueId operand : function_.operandsOf(value)) note(operand, false, value, block);
    std::vector<std::string_view> names;
    for (const ssa::ValueId kept : keptByStateOf(value)) {
      note(kept, false, value, block);
      names.emplace_back(spelling_.names[kept]);
    }
    if (!names.empty()) block.instructions.back().text += fmt::format("  ; its state has {}", fmt::join(names, ", "));
    note(value, true, value, block);
  }

  /// The text has no states, but what one holds is live all the same.
  std::set<ssa::ValueId> keptByStateOf(ssa::ValueId user) const {
    std::set<ssa::ValueId> kept;
    std::set<ssa::ValueId> seen;
    for (std::vector<ssa::ValueId> pending = {user}; !pending.empty();) {
      const ssa::ValueId holder = pending.back();
      pending.pop_back();
      for (const ssa::ValueId operand : function_.operandsOf(holder)) {
        if (isDescription(function_.opOf(operand))) {
          if (seen.insert(operand).second) pending.push_back(operand);
        } else if (holder != user && values_[operand] != analysis::kNone) {
          kept.insert(operand);
        }
      }
    }
    return kept;
  }

  void addWaysOut(ssa::BlockId id, Flow::Block& block) {
    const ssa::Block& own = function_.blocks[id];
    const ssa::Instruction& terminator = function_.values[own.terminator()];
    std::vector<Flow::Edge> edges;
    for (const ssa::BlockId successor : own.successors) {
      const bool isMereEdge = blocks_[successor] == analysis::kNone;
      const ssa::BlockId target = isMereEdge ? function_.blocks[successor].successors[0] : successor;
      if (isMereEdge || terminator.op == Op::Jump) passArguments(isMereEdge ? successor : id, target, id);
      Flow::Edge edge = {blocks_[target]};
      if (terminator.op == Op::Br) edge.way = edges.empty() ? Flow::Way::IfTrue : Flow::Way::IfFalse;
      if (terminator.op == Op::Switch) edge = {edge.to, Flow::Way::Switch, {}, edges.empty()};
      edges.push_back(std::move(edge));
    }
    if (terminator.op == Op::Switch) {
      const ssa::SwitchCases& cases = function_.switches[terminator.detail];
      for (size_t i = 0; i < cases.size(); ++i)
        edges[cases.successors[i]].cases.push_back(cases.keys.empty() ? static_cast<int64_t>(i) : cases.keys[i]);
    }
    addEdges(block, std::move(edges));
  }

  void passArguments(ssa::BlockId jumper, ssa::BlockId target, ssa::BlockId shownAs) {
    Flow::Block& block = flow_.blocks[blocks_[shownAs]];
    for (const ssa::ValueId phi : function_.blocks[target].phis) {
      if (values_[phi] == analysis::kNone) continue;
      note(function_.operand(phi, phiOperandIndices_[jumper]), false, function_.blocks[shownAs].terminator(), block);
    }
    flow_.blocks[blocks_[target]].arrivals.push_back({blocks_[shownAs], spelling_.arguments[jumper]});
  }

  const ssa::Function& function_;
  ssa::Spelling spelling_;
  IdMap<ssa::BlockId, uint32_t> phiOperandIndices_;
  // Their numbers in the flow, if they are in it.
  IdMap<ssa::ValueId, uint32_t> values_;
  IdMap<ssa::BlockId, uint32_t> blocks_;
  Flow flow_;
};

}  // namespace

analysis::Flow flowOf(const ssa::Function& function, const program::Program& program) {
  return SsaFlowMaker(function, program).run();
}

}  // namespace spillway::pipeline
