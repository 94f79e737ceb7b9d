#include "core/ssa/verifier.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/program/live_variables.h"
#include "core/ssa/block_order.h"
#include "core/ssa/dominators.h"
#include "core/ssa/raw_slots.h"
#include "core/ssa/typing.h"

namespace spillway::ssa {
namespace {

class Verifier {
 public:
  Verifier(const Function& function, const program::Program& program)
      : function_(function), program_(program), places_(function.values.size()) {}

  // Each stage relies on what those before it have shown.
  std::optional<std::string> run() {
    for (const BlockId block : function_.blocks.ids()) checkContents(block);
    if (!fault_) checkEdges();
    if (!fault_) checkOrder();
    if (fault_) return fault_;
    const Dominators dominators(function_);
    function_.forEachInstruction([&](BlockId block, ValueId value) {
      checkDominance(block, value, dominators);
      if (!fault_) expect(isWellTyped(value, function_, program_), value, "has operands of the wrong number or type");
      if (!fault_ && isSafepoint(function_.opOf(value))) checkState(value);
    });
    if (!fault_) checkRecordedVariables();
    return fault_;
  }

 private:
  struct Place {
    BlockId block = kNo<BlockId>;
    uint32_t rank = 0;
  };

  /// A state that has its frame's variables.
  struct Recording {
    uint32_t bci;
    ValueId state;
    ValueId safepoint;
  };

  static constexpr std::string_view kLacksVariable = "has a state that lacks a live variable";

  void expect(bool holds, BlockId block, std::string_view complaint) {
    if (!holds && !fault_) fault_ = fmt::format("block {} {}", indexOf(block), complaint);
  }

  void expect(bool holds, ValueId value, std::string_view complaint) {
    if (holds || fault_) return;
    fault_ = fmt::format("'{}' of line {} {}", nameOf(function_.opOf(value)), function_.origins[value].line.number(),
                         complaint);
  }

  void checkContents(BlockId id) {
    const Block& block = function_.blocks[id];
    expect(!block.code.empty(), id, "is empty");
    uint32_t rank = 0;
    const auto place = [&](ValueId value) {
      expect(places_[value].block == kNo<BlockId>, value, "stands in two places");
      places_[value] = {id, rank++};
    };
    for (const ValueId phi : block.phis) {
      place(phi);
      expect(function_.opOf(phi) == Op::Phi, phi, "stands among the phis");
      expect(function_.operandsOf(phi).size() == block.predecessors.size(), phi, "lacks an operand for each edge");
    }
    for (const ValueId value : block.code) {
      place(value);
      const Op op = function_.opOf(value);
      expect(op != Op::Phi && op != Op::Constant && (op != Op::Parameter || id == kEntry), value, "is out of place");
      expect(isTerminator(op) == (value == block.terminator()), id, "does not end at its one terminator");
    }
  }

  bool successorsFitTerminator(const Block& block) const {
    const Instruction& terminator = function_.values[block.terminator()];
    const size_t count = block.successors.size();
    if (terminator.op != Op::Switch)
      return count == (terminator.op == Op::Br ? 2U : terminator.op == Op::Jump ? 1U : 0U);
    const std::vector<uint32_t>& cases = function_.switches[terminator.detail].successors;
    return count > 1 && std::all_of(cases.begin(), cases.end(), [&](uint32_t successor) { return successor < count; });
  }

  void checkEdges() {
    std::vector<std::pair<BlockId, BlockId>> outgoing;
    std::vector<std::pair<BlockId, BlockId>> incoming;
    for (const BlockId id : function_.blocks.ids()) {
      const Block& block = function_.blocks[id];
      expect(successorsFitTerminator(block), id, "has successors that do not fit its terminator");
      for (const BlockId from : block.predecessors) incoming.emplace_back(from, id);
      for (const BlockId to : block.successors) {
        outgoing.emplace_back(id, to);
        const bool isPrivate = function_.blocks[to].predecessors.size() == 1 && function_.blocks[to].phis.empty();
        expect(block.successors.size() == 1 || isPrivate, id, "has a critical edge");
      }
    }
    std::sort(outgoing.begin(), outgoing.end());
    std::sort(incoming.begin(), incoming.end());
    expect(outgoing == incoming, kEntry, "leads to blocks whose predecessors and successors disagree");
    expect(function_.blocks[kEntry].predecessors.empty(), kEntry, "has a predecessor");
  }

  void checkOrder() {
    const std::vector<BlockId> order = findBlockOrder(function_);
    expect(order.size() == function_.blocks.size(), kEntry, "does not reach every block");
    for (uint32_t i = 0; i < order.size(); ++i) expect(order[i] == BlockId{i}, order[i], "is out of order");
  }

  void checkDominance(BlockId block, ValueId user, const Dominators& dominators) {
    const std::span<const ValueId> operands = function_.operandsOf(user);
    const bool isPhi = function_.opOf(user) == Op::Phi;
    for (size_t i = 0; i < operands.size(); ++i) {
      if (function_.isConstant(operands[i])) continue;
      const Place definition = places_[operands[i]];
      const BlockId where = isPhi ? function_.blocks[block].predecessors[i] : block;
      const bool comesLater = !isPhi && definition.block == block && definition.rank >= places_[user].rank;
      expect(definition.block != kNo<BlockId> && dominators.dominates(definition.block, where) && !comesLater, user,
             "uses a value that does not dominate it");
    }
  }

  /// A state from which the interpreter may resume must have every variable that it could read.
  void checkState(ValueId user) {
    bool mayResume = function_.opOf(user) == Op::Guard || function_.opOf(user) == Op::Deoptimise;
    mayResume = mayResume && !function_.viewOf(function_.stateOf(user)).frame.rethrows;
    for (ValueId state = function_.stateOf(user); state != kNo<ValueId>;) {
      const StateView view = function_.viewOf(state);
      mayResume = mayResume || view.frame.catches != Type::None;
      expect(view.frame.hasLocals || !mayResume, user, kLacksVariable);
      if (view.frame.hasLocals) recordings_.push_back({view.frame.bci, state, user});
      state = view.caller;
    }
  }

  // LiveVariables takes linear time only if it is asked in descending order.
  void checkRecordedVariables() {
    std::stable_sort(recordings_.begin(), recordings_.end(),
                     [](const Recording& a, const Recording& b) { return a.bci > b.bci; });
    for (const Recording& each : recordings_)
      expect(recordsLiveVariables(function_.viewOf(each.state)), each.safepoint, kLacksVariable);
  }

  bool recordsLiveVariables(const StateView& state) {
    std::vector<VariableId> recorded;
    for (const std::span<const VariableId> variables : {state.variables, state.inFrame}) {
      for (const VariableId variable : variables) recorded.push_back(function_.variables[variable].original);
    }
    std::sort(recorded.begin(), recorded.end());
    program::LiveVariables& live =
        liveVariables_.try_emplace(state.frame.function, program_.functions[state.frame.function]).first->second;
    live.moveTo(state.frame.bci);
    const auto [pinned, isNew] = pinnedSlots_.try_emplace(state.frame.function);
    if (isNew) pinned->second = pinnedSlotsOf(program_.functions[state.frame.function]);
    return recorded == withPinnedSlots(live.all(), pinned->second);
  }

  std::vector<Recording> recordings_;
  std::map<FunctionId, program::LiveVariables> liveVariables_;
  std::map<FunctionId, std::vector<VariableId>> pinnedSlots_;
  const Function& function_;
  const program::Program& program_;
  IdMap<ValueId, Place> places_;
  std::optional<std::string> fault_;
};

}  // namespace

std::optional<std::string> verify(const Function& function, const program::Program& program) {
  return Verifier(function, program).run();
}

}  // namespace spillway::ssa
