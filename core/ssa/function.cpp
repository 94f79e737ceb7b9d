#include "core/ssa/function.h"

#include "core/base/bits.h"

namespace spillway::ssa {

ValueId Function::add(Op op, Type type, std::span<const ValueId> operands, Origin origin, uint32_t detail) {
  const size_t first = operandPool_.size();
  for (const ValueId value : operands) operandPool_.push_back(value);
  origins.add(origin);
  return values.add({op, type, detail, Slice::since(first, operandPool_)});
}

ValueId Function::constant(Type type, uint64_t bits) {
  const auto [entry, isNew] = constants_[static_cast<size_t>(type)].try_emplace(zeroExtend(bits, widthOf(type)));
  if (isNew) {
    entry->second = add(Op::Constant, type, {}, {}, static_cast<uint32_t>(constantBits_.size()));
    constantBits_.push_back(entry->first);
  }
  return entry->second;
}

void Function::reserve(size_t valueCount) {
  values.reserve(valueCount);
  origins.reserve(valueCount);
  operandPool_.reserve(2 * valueCount);
}

bool Function::mayTrap(ValueId value) const {
  const Op op = opOf(value);
  if (op == Op::Load || op == Op::Store) {
    const ValueId index = operand(value, 0);
    return !isConstant(index) || bitsOf(index) >= arrayLengthOf(value);
  }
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

uint32_t nodeSizeOf(const Function& function) {
  uint32_t total = 0;
  IdMap<ValueId, bool> isCounted(function.values.size());
  const auto count = [&](ValueId value) {
    const Instruction& instruction = function.values[value];
    NodeSize size = infoOf(instruction.op).size;
    if (instruction.op == Op::Switch) {
      size = scaledNodeSize(NodeSize::Size2, static_cast<int32_t>(function.switches[instruction.detail].size()));
    }
    total += valueOf(size);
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
