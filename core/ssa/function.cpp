#include "core/ssa/function.h"

#include <algorithm>

#include "core/base/bits.h"

namespace spillway::ssa {

uint32_t SwitchCases::successorFor(uint64_t bits, Type type) const {
  if (keys.empty()) return bits < size() ? successors[static_cast<size_t>(bits)] : 0;
  const int64_t key = signExtend(bits, widthOf(type));
  const auto found = std::lower_bound(keys.begin(), keys.end(), key);
  return found != keys.end() && *found == key ? successors[found - keys.begin()] : 0;
}

ValueId Function::add(Op op, Type type, std::span<const ValueId> operands, Origin origin, uint32_t detail) {
  const size_t first = operandPool_.size();
  for (const ValueId value : operands) operandPool_.push_back(value);
  origins.add(origin);
  return values.add(
      Instruction{.op = op, .type = type, .detail = detail, .operands = Slice::since(first, operandPool_)});
}

Slice Function::copyOperandsOf(ValueId value) {
  const Slice old = values[value].operands;
  const size_t first = operandPool_.size();
  operandPool_.resize(first + old.count);
  std::copy_n(operandPool_.begin() + old.first, old.count, operandPool_.begin() + static_cast<ptrdiff_t>(first));
  return Slice::since(first, operandPool_);
}

ValueId Function::duplicate(ValueId original) {
  Instruction copy = values[original];
  copy.operands = copyOperandsOf(original);
  origins.add(origins[original]);
  return values.add(copy);
}

void Function::rewrite(ValueId value, Op op, std::span<const ValueId> operands) {
  const size_t first = operandPool_.size();
  operandPool_.insert(operandPool_.end(), operands.begin(), operands.end());
  values[value] = Instruction{.op = op, .type = typeOf(value), .operands = Slice::since(first, operandPool_)};
}

void Function::appendOperand(ValueId value, ValueId operand) {
  if (values[value].operands.end() != operandPool_.size()) values[value].operands = copyOperandsOf(value);
  operandPool_.push_back(operand);
  ++values[value].operands.count;
}

ValueId Function::constant(Type type, uint64_t bits) {
  bits = zeroExtend(bits, widthOf(type));
  ValueId& known = constants_.try_emplace({type, bits}, kNo<ValueId>).first->second;
  if (known == kNo<ValueId>) {
    known = add(Op::Constant, type, {}, {}, static_cast<uint32_t>(constantBits_.size()));
    constantBits_.push_back(bits);
  }
  return known;
}

StateView Function::viewOf(ValueId state) const {
  const FrameState& frame = states[values[state].detail];
  std::span<const ValueId> rest = operandsOf(state);
  const auto take = [&](size_t count) { return std::exchange(rest, rest.subspan(count)).first(count); };
  return {.frame = frame,
          .variables = frame.locals.of(stateVariables),
          .inFrame = frame.inFrame.of(stateVariables),
          .locals = take(frame.locals.count),
          .stack = take(frame.stackSize),
          .locks = take(frame.lockCount),
          .caller = frame.hasCaller ? take(1)[0] : kNo<ValueId>,
          .snapshots = rest};
}

void Function::reserve(size_t valueCount) {
  values.reserve(valueCount);
  origins.reserve(valueCount);
  operandPool_.reserve(2 * valueCount);
}

bool Function::mayTrap(ValueId value) const {
  const Op op = opOf(value);
  if (values[value].checksBounds && (op == Op::Load || op == Op::Store)) {
    const ValueId index = operand(value, 0);
    return !isConstant(index) || bitsOf(index) + elementCountOf(value) > arrayLengthOf(value);
  }
  if (values[value].checksNull || values[value].checksBounds) return true;
  if (op == Op::CheckIndex) {
    const std::span<const ValueId> operands = operandsOf(value);
    return !isConstant(operands[0]) || !isConstant(operands[1]) || bitsOf(operands[0]) >= bitsOf(operands[1]);
  }
  if (op == Op::Slot) return !operandsOf(value).empty();
  if (!isDivision(op) || !isInteger(typeOf(value))) return false;
  const ValueId divisor = operand(value, 1);
  return !isConstant(divisor) || bitsOf(divisor) == 0;
}

IdMap<BlockId, uint32_t> Function::phiOperandIndices() const {
  IdMap<BlockId, uint32_t> indices(blocks.size());
  for (const Block& block : blocks) {
    for (uint32_t i = 0; i < block.predecessors.size(); ++i) indices[block.predecessors[i]] = i;
  }
  return indices;
}

Op sizedOpOf(const Function& function, ValueId value) {
  const Instruction& instruction = function.values[value];
  return infoOf(instruction.op).size == NodeSize::Unset ? static_cast<Op>(instruction.detail) : instruction.op;
}

NodeSize bucketOf(const Function& function, ValueId value) {
  const Instruction& instruction = function.values[value];
  const NodeSize size = infoOf(sizedOpOf(function, value)).size;
  if (instruction.op == Op::Switch)
    return scaledNodeSize(NodeSize::Size2, static_cast<int32_t>(function.switches[instruction.detail].size()));
  // A print calls the runtime for each of its values, and for the end of the line.
  if (instruction.op == Op::Print)
    return std::max(size, nodeSizeFromCount(static_cast<int32_t>(instruction.operands.count) + 1));
  return size;
}

uint32_t nodeSizeOf(const Function& function) {
  uint32_t total = 0;
  IdMap<ValueId, bool> isCounted(function.values.size());
  const auto count = [&](ValueId value) {
    total += nodeSizeOf(function, value);
    isCounted[value] = true;
  };
  function.forEachInstruction([&](BlockId, ValueId value) {
    count(value);
    for (const ValueId operand : function.operandsOf(value)) {
      if (function.isConstant(operand) && !isCounted[operand]) count(operand);
    }
  });
  return total;
}

}  // namespace spillway::ssa
