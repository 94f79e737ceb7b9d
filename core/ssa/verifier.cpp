#include "core/ssa/verifier.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/ssa/block_order.h"
#include "core/ssa/dominators.h"

namespace spillway::ssa {
namespace {

class Verifier {
 public:
  Verifier(const Function& function, const source::Program& program)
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
      if (!fault_) expect(isWellTyped(value), value, "has operands of the wrong number or type");
    });
    return fault_;
  }

 private:
  struct Place {
    BlockId block = kNo<BlockId>;
    uint32_t rank = 0;
  };

  void expect(bool holds, BlockId block, std::string_view complaint) {
    if (!holds && !fault_) fault_ = fmt::format("block {} {}", indexOf(block), complaint);
  }

  void expect(bool holds, ValueId value, std::string_view complaint) {
    if (holds || fault_) return;
    fault_ = fmt::format("'{}' of line {} {}", nameOf(function_.opOf(value)), function_.origins[value].line, complaint);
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
    const SwitchCases& cases = function_.switches[terminator.detail];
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

  bool isWellTyped(ValueId value) const {
    const Instruction& instruction = function_.values[value];
    std::vector<Type> types;
    for (const ValueId operand : function_.operandsOf(value)) types.push_back(function_.typeOf(operand));
    if (!std::all_of(types.begin(), types.end(), isScalar)) return false;
    const OpInfo& info = infoOf(instruction.op);
    const Type type = instruction.type;
    const Type first = types.empty() ? Type::None : types.front();
    const Type last = types.empty() ? Type::None : types.back();
    switch (info.signature) {
      case Signature::Unary:
        return contains(info.domain, type) && types == std::vector{type};
      case Signature::Binary:
        return contains(info.domain, type) && types == std::vector{type, type};
      case Signature::Shift:
        return isInteger(type) && isInteger(last) && types == std::vector{type, last};
      case Signature::Comparison:
        return type == Type::I32 && contains(info.domain, first) && types == std::vector{first, first};
      case Signature::Conversion:
        return types.size() == 1 && converts(instruction.op, first, type);
      case Signature::Select:
        return isInteger(first) && types == std::vector{first, type, type};
      case Signature::Special:
        break;
    }
    return isWellTypedSpecial(instruction, types);
  }

  bool isWellTypedSpecial(const Instruction& instruction, const std::vector<Type>& types) const {
    const auto storedType = [&] { return function_.variables[instruction.frameVariable()].type; };
    switch (instruction.op) {
      case Op::Phi:
        return types == std::vector(types.size(), instruction.type);
      case Op::Load:
        return instruction.type == storedType() && types == std::vector{Type::I32};
      case Op::Store:
        return types == std::vector{Type::I32, storedType()};
      case Op::LoadLocal:
        return instruction.type == storedType() && types.empty();
      case Op::StoreLocal:
        return types == std::vector{storedType()};
      case Op::Call:
        return fitsCallee(instruction, types);
      case Op::Print: {
        const PrintItems& items = function_.prints[instruction.detail];
        return std::cmp_equal(std::count(items.begin(), items.end(), std::nullopt), types.size());
      }
      case Op::Br:
      case Op::Switch:
        return types.size() == 1 && isInteger(types[0]);
      case Op::Ret:
        return function_.resultType == Type::None ? types.empty() : types == std::vector{function_.resultType};
      default:
        return types.empty();
    }
  }

  bool fitsCallee(const Instruction& call, const std::vector<Type>& types) const {
    const source::Function& callee = program_.functions[call.callee()];
    const std::span<const source::Assignee> parameters = callee.ownParameters();
    return call.type == callee.resultType &&
           std::equal(types.begin(), types.end(), parameters.begin(), parameters.end(),
                      [&](Type type, const source::Assignee& parameter) { return type == callee.typeOf(parameter); });
  }

  const Function& function_;
  const source::Program& program_;
  IdMap<ValueId, Place> places_;
  std::optional<std::string> fault_;
};

}  // namespace

std::optional<std::string> verify(const Function& function, const source::Program& program) {
  return Verifier(function, program).run();
}

}  // namespace spillway::ssa
