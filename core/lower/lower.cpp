#include "core/lower/lower.h"

#include <algorithm>
#include <map>

#include "core/lower/selector.h"

namespace spillway::lower {
namespace {

lir::BlockId twinOf(ssa::BlockId block) { return lir::BlockId{indexOf(block)}; }

void lowerArithmetic(Selector& selector, ValueId value) {
  if (isVectorOp(selector.ssa.opOf(value))) return lowerVector(selector, value);
  switch (infoOf(selector.ssa.opOf(value)).signature) {
    case Signature::Ternary:
      return lowerFma(selector, value);
    case Signature::Comparison:
    case Signature::Overflow:
      return lowerComparison(selector, value);
    case Signature::Select:
      return lowerSelect(selector, value);
    case Signature::Conversion:
      return lowerConversion(selector, value);
    default:
      return isFloat(selector.ssa.typeOf(value)) ? lowerFloat(selector, value) : lowerInteger(selector, value);
  }
}

void lowerValue(Selector& selector, ValueId value, const ssa::Block& block) {
  const Op op = selector.ssa.opOf(value);
  if (isLoad(op) || isStore(op) || op == Op::Lock) lowerChecks(selector, value);
  if (!selector.hasCode(value)) return;
  if (isLoad(op) || op == Op::ReadVolatile) return lowerLoad(selector, value);
  if (isStore(op)) return lowerStore(selector, value);
  switch (op) {
    case Op::Parameter:
      return lowerParameter(selector, value);
    case Op::Copy:
      return selector.copy(Selector::resultOf(value), selector.movable(selector.ssa.operand(value, 0)));
    case Op::Slot:
      return lowerSlot(selector, value);
    case Op::Release:
      return lowerRelease(selector, value);
    case Op::CheckIndex:
      return lowerIndexCheck(selector, value);
    case Op::Addr:
    case Op::Offset:
      return lowerAddress(selector, value);
    case Op::CopyBytes:
      return lowerCopyBytes(selector, value);
    case Op::Fill:
      return lowerFill(selector, value);
    case Op::LeaveUnset:
      selector.add(Opcode::Unset, {lir::def(Selector::resultOf(value), workingSize(selector.ssa.typeOf(value)))});
      return;
    case Op::New:
    case Op::NewArray:
      return lowerNew(selector, value);
    case Op::Collect:
      return lowerCollect(selector, value);
    case Op::Lock:
      return lowerLock(selector, value);
    case Op::Unlock:
      return lowerUnlock(selector, value);
    case Op::Guard:
      return lowerGuard(selector, value);
    case Op::Deoptimise:
      return lowerDeoptimise(selector, value);
    case Op::Call:
    case Op::CallAt:
      return lowerCall(selector, value);
    case Op::Tail:
      return lowerTail(selector, value);
    case Op::VaStart:
      return lowerVaStart(selector, value);
    case Op::VaArg:
      return lowerVaArg(selector, value);
    case Op::Print:
      return lowerPrint(selector, value);
    case Op::Jump:
      selector.add(Opcode::Jump);
      return;
    case Op::Br:
      return lowerBranch(selector, value);
    case Op::Switch:
      return lowerSwitch(selector, value, block);
    case Op::Ret:
      return lowerReturn(selector, value);
    case Op::Trap:
      selector.add(Opcode::CallRuntime).target = static_cast<uint32_t>(RuntimeEntry::TrapUser);
      return;
    default:
      return lowerArithmetic(selector, value);
  }
}

/// Appends the block's instructions, last first, and gives their number.
uint32_t lowerBackwards(Selector& selector, ssa::BlockId id) {
  const ssa::Block& block = selector.ssa.blocks[id];
  const std::vector<lir::Instruction>& instructions = selector.lir.instructions;
  const size_t start = instructions.size();
  const auto addLastFirst = [&](auto rule) {
    const size_t first = instructions.size();
    rule();
    selector.reverseFrom(first);
  };
  for (auto value = block.code.rbegin(); value != block.code.rend(); ++value) {
    selector.begin(*value);
    addLastFirst([&] { lowerValue(selector, *value, block); });
  }
  if (id == ssa::kEntry) addLastFirst([&] { lowerEntry(selector); });
  selector.add(Opcode::Label);
  return static_cast<uint32_t>(instructions.size() - start);
}

// Where two paths bring a phi the same constant, its origin is that of only one.
void passOnConstantOrigins(const ssa::Function& from, ValueId phi, lir::Function& to) {
  const auto first = from.constantOrigins.lower_bound({phi, ValueId{0}});
  if (first == from.constantOrigins.end() || first->first.first != phi) return;
  std::map<ValueId, uint32_t> counts;
  for (const ValueId input : from.operandsOf(phi)) ++counts[input];
  for (const auto& [input, count] : counts) {
    const auto origin = from.constantOrigins.find({phi, input});
    if (origin != from.constantOrigins.end() && count == 1)
      to.constantOrigins.emplace(std::pair(Selector::resultOf(phi), Selector::resultOf(input)), origin->second);
  }
}

void addEdges(Grouped<lir::BlockId, lir::BlockId>& edges, std::span<const ssa::BlockId> ends) {
  edges.startList();
  for (const ssa::BlockId end : ends) edges.append(twinOf(end));
}

void copyFlowGraph(const ssa::Function& from, lir::Function& to) {
  const IdMap<ssa::BlockId, uint32_t> phiInputIndex = from.phiOperandIndices();

  for (const ssa::BlockId id : from.blocks.ids()) {
    const ssa::Block& block = from.blocks[id];
    addEdges(to.successors, block.successors);
    addEdges(to.predecessors, block.predecessors);
    const size_t firstPhi = to.phis.size();
    for (const ValueId phi : block.phis) {
      const size_t firstInput = to.phiInputs.size();
      for (const ValueId input : from.operandsOf(phi)) to.phiInputs.push_back(Selector::resultOf(input));
      to.phis.push_back({Selector::resultOf(phi), Slice::since(firstInput, to.phiInputs)});
      passOnConstantOrigins(from, phi, to);
    }
    to.blocks.add({.label = block.label, .phis = Slice::since(firstPhi, to.phis), .phiInputIndex = phiInputIndex[id]});
  }
}

// A loop is innermost if the next back edge in the code is its own.
void markHotLoops(const ssa::Function& from, lir::Function& to) {
  ssa::BlockId latest = kNo<ssa::BlockId>;
  for (const ssa::BlockId id : from.blocks.ids()) {
    const ssa::Block& block = from.blocks[id];
    if (std::any_of(block.predecessors.begin(), block.predecessors.end(),
                    [&](ssa::BlockId each) { return each >= id; }))
      latest = id;
    if (block.successors.size() == 1 && block.successors[0] == latest)
      to.blocks[twinOf(latest)].headsHotLoop = !from.blocks[latest].isRare;
  }
}

// Most values become one instruction of three operands, and a block adds a label. Growing would copy them all.
void reserveRoom(const ssa::Function& from, lir::Function& to) {
  size_t code = 0;
  size_t edges = 0;
  size_t phis = 0;
  for (const ssa::Block& block : from.blocks) {
    code += block.code.size();
    edges += block.successors.size();
    phis += block.phis.size();
  }
  const size_t blocks = from.blocks.size();
  const size_t withMargin = code + (code - blocks) / 8 + 8;

  to.blocks.reserve(blocks);
  to.successors.reserve(blocks, edges);
  to.predecessors.reserve(blocks, edges);
  to.phis.reserve(phis);
  to.phiInputs.reserve(2 * phis);
  to.instructions.reserve(withMargin + blocks);
  to.operands.reserve(3 * (withMargin - blocks));
}

// A variable's uses read the copies that stay. What those are made from may as well be in the same register.
void passOnRequests(const ssa::Function& from, lir::Function& to) {
  const auto asks = [](const ssa::Variable& variable) { return variable.requested != Reg::None; };
  if (std::none_of(from.variables.begin(), from.variables.end(), asks)) return;
  from.forEachInstruction([&](ssa::BlockId, ValueId value) {
    const VariableId id = from.origins[value].variable;
    if (id == kNo<VariableId> || !asks(from.variables[id]) || from.typeOf(value) != from.variables[id].type) return;
    const bool isBinding = from.opOf(value) == Op::Copy || from.opOf(value) == Op::Phi;
    to.requests.push_back({Selector::resultOf(value), from.variables[id].requested, isBinding});
  });
}

// In the order of the source, which is how a lecture draws them.
void giveLocalsTheirSlots(Selector& selector) {
  for (const VariableId variable : selector.ssa.variables.ids()) {
    const ssa::Variable& info = selector.ssa.variables[variable];
    if (!info.arrayLength && info.type != Type::None && !info.name.empty() && !info.isShadow) selector.slotOf(variable);
  }
}

}  // namespace

lir::Function lower(const ssa::Function& function, const program::Program& program, const Options& options) {
  lir::Function result{.name = function.name, .line = function.line};
  reserveRoom(function, result);
  Selector selector(function, program, options, result);
  startTrails(selector);
  layOutOwnCall(selector);
  copyFlowGraph(function, result);
  passOnRequests(function, result);
  if (options.opt >= 2) markHotLoops(function, result);
  if (options.locals == Locals::Stack) giveLocalsTheirSlots(selector);
  for (uint32_t index = function.blocks.size(); index-- > 0;) {
    result.blocks[lir::BlockId{index}].instructions.count = lowerBackwards(selector, ssa::BlockId{index});
  }
  selector.reverseFrom(0);
  uint32_t next = 0;
  for (lir::Block& block : result.blocks)
    block.instructions.first = std::exchange(next, next + block.instructions.count);
  markLiveFlags(result);
  finishTrails(selector);
  return result;
}

}  // namespace spillway::lower
