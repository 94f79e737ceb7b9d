// The part of StatementTranslator that has to do with slots and raw memory.

#include <array>

#include "core/base/bits.h"
#include "core/ssa/raw_slots.h"
#include "core/ssa/statement_translator.h"

namespace spillway::ssa {

using program::Statement;

void StatementTranslator::translateRaw(const Statement& statement, Operands operands) {
  const Op op = statement.op;
  if (op == Op::Addr) return translateAddress(statement, operands[0]);
  if (op == Op::Release) {
    append(Op::Release, Type::None, {}, kNo<VariableId>, indexOf(operands[0].variable));
    return trail.release(operands[0].variable);
  }
  readAll(operands);
  if (op == Op::Offset) operands_.back() = widened(operands_.back(), Op::Sext);
  if (op == Op::CopyBytes || op == Op::Fill) operands_.back() = widened(operands_.back(), Op::Zext);
  if (statement.isVolatile && op == Op::Read) {
    compute(statement, Op::ReadVolatile, operands_);
  } else {
    compute(statement, op, operands_, statement.isVolatile ? 1 : 0);
  }
}

void StatementTranslator::translateAddress(const Statement& statement, const program::Operand& target) {
  const VariableId result = statement.result.variable;
  if (target.isSymbol()) {
    compute(statement, Op::Addr, {}, target.symbol().bits());
  } else if (source_.variables[result].name.empty()) {
    write(result, rawSlots_.at(target.variable).address);
  } else {
    copy(result, rawSlots_.at(target.variable).address);
  }
}

ValueId StatementTranslator::makeSlot(VariableId variable, Operands length) {
  const program::Variable& slot = source_.variables[variable];
  trail.write(variable, kNo<ValueId>);
  if (!isRawSlot(slot)) return append(Op::Slot, Type::None, {}, variable, indexOf(variable));
  RawSlot& made = rawSlots_[variable];
  if (length.empty()) {
    made = {append(Op::Slot, Type::Ptr, {}, kNo<VariableId>, indexOf(variable))};
    return made.address;
  }
  const ValueId count = widened(read(length[0]), Op::Sext);
  made.address = append(Op::Slot, Type::Ptr, {&count, 1}, kNo<VariableId>, indexOf(variable));
  made.count = count;
  return made.address;
}

// A slot that the stack had room for has fewer elements than an i32 can count.
ValueId StatementTranslator::lengthOfSlot(VariableId variable) {
  const program::Variable& slot = source_.variables[variable];
  if (!slot.slot.hasRunTimeLength) return function_.constant(Type::I32, slot.length);
  return append(Op::Narrow, Type::I32, {&rawSlots_.at(variable).count, 1});
}

void StatementTranslator::accessRawSlot(const Statement& statement, Operands operands) {
  const VariableId slot = operands[0].variable;
  const bool stores = statement.op == Op::Store;
  const ValueId index = read(operands[1]);
  const ValueId stored = stores ? read(operands[2]) : kNo<ValueId>;
  checkIndex(slot, index);
  // The first check has shown that this sum does not wrap.
  if (const unsigned lanes = laneCountOf(stores ? operands[2].type : source_.typeOf(statement.result)); lanes > 1)
    checkIndex(slot, append(Op::Add, Type::I32, std::array{index, function_.constant(Type::I32, lanes - 1)}));
  const ValueId distance = scaled(widened(index, Op::Zext), sizeOf(source_.variables[slot].type));
  const ValueId element = append(Op::Offset, Type::Ptr, std::array{rawSlots_.at(slot).address, distance});
  if (stores) {
    append(Op::Write, Type::None, std::array{element, stored});
  } else {
    compute(statement, Op::Read, {&element, 1});
  }
}

void StatementTranslator::checkIndex(VariableId slot, ValueId index) {
  const ValueId length = lengthOfSlot(slot);
  const bool isKnown = function_.isConstant(index) && function_.isConstant(length);
  if (isKnown && function_.bitsOf(index) < function_.bitsOf(length)) return;
  append(Op::CheckIndex, Type::None, std::array{index, length}, kNo<VariableId>, indexOf(slot));
}

ValueId StatementTranslator::widened(ValueId integer, Op extension) {
  const Type type = function_.typeOf(integer);
  if (type == Type::I64) return integer;
  if (!function_.isConstant(integer)) return append(extension, Type::I64, {&integer, 1});
  const uint64_t bits = function_.bitsOf(integer);
  return function_.constant(Type::I64,
                            extension == Op::Sext ? static_cast<uint64_t>(signExtend(bits, widthOf(type))) : bits);
}

ValueId StatementTranslator::scaled(ValueId count, uint32_t size) {
  if (function_.isConstant(count)) return function_.constant(Type::I64, function_.bitsOf(count) * size);
  return size == 1 ? count : append(Op::Mul, Type::I64, std::array{count, function_.constant(Type::I64, size)});
}

}  // namespace spillway::ssa
