// Vectors and masks. A lane is computed just as a scalar is.

#include <cstring>

#include "core/interp/arithmetic.h"
#include "core/interp/interpreter.h"

namespace spillway::interp {
namespace {

using program::Statement;

template <class Compute>
WideBits eachLane(Type type, Compute compute) {
  return fromLanes(laneTypeOf(type), laneCountOf(type), compute);
}

WideBits select(const Value& condition, const Value& a, const Value& b) {
  if (isInteger(condition.type)) return condition.bits[0] != 0 ? a.bits : b.bits;
  if (isMask(condition.type)) {
    return eachLane(a.type, [&](size_t i) { return (condition.bits[0] >> i & 1) != 0 ? a[i] : b[i]; });
  }
  WideBits result{};
  for (size_t i = 0; i < result.size(); ++i) {
    result[i] = (condition.bits[i] & a.bits[i]) | (~condition.bits[i] & b.bits[i]);
  }
  return result;
}

WideBits compare(Op op, Type result, const Value& a, const Value& b) {
  const auto holds = [&](size_t i) { return compute(op, laneTypeOf(a.type), Type::I32, a[i], b[i]); };
  if (isVector(result)) return eachLane(result, [&](size_t i) { return -holds(i); });
  uint64_t mask = 0;
  for (size_t i = 0; i < laneCountOf(a.type); ++i) mask |= holds(i) << i;
  return {mask};
}

uint64_t sum(const Value& vector) {
  uint64_t total = 0;
  for (size_t i = 0; i < laneCountOf(vector.type); ++i) total += vector[i];
  return zeroExtend(total, widthOf(laneTypeOf(vector.type)));
}

uint64_t signsOf(const Value& vector) {
  uint64_t signs = 0;
  for (size_t i = 0; i < laneCountOf(vector.type); ++i)
    signs |= vector[i] >> (widthOf(laneTypeOf(vector.type)) - 1) << i;
  return signs;
}

}  // namespace

WideBits computeValue(Op op, Type result, const Value& a, const Value& b, const Value& c) {
  const size_t count = laneCountOf(a.type);
  switch (op) {
    case Op::Copy:
    case Op::Bitcast:
      return a.bits;
    case Op::Select:
      return select(a, b, c);
    case Op::Splat:
      return eachLane(result, [&](size_t) { return a.bits[0]; });
    case Op::Extract:
      return {a[b.bits[0]]};
    case Op::Insert:
      return eachLane(result, [&](size_t i) { return i == b.bits[0] ? c.bits[0] : a[i]; });
    case Op::Shuffle:
      return eachLane(result, [&](size_t i) { return a[b[i] % count]; });
    case Op::Sum:
      return {sum(a)};
    case Op::Signs:
      return {signsOf(a)};
    case Op::LowHalf:
      return eachLane(result, [&](size_t i) { return a[i]; });
    case Op::HighHalf:
      return eachLane(result, [&](size_t i) { return a[count / 2 + i]; });
    case Op::Concat:
      return eachLane(result, [&](size_t i) { return i < count ? a[i] : b[i - count]; });
    default:
      break;
  }
  if (isComparison(op)) return compare(op, result, a, b);
  const auto laneOf = [](Type type) { return isMask(type) ? integerOfSameSize(type) : laneTypeOf(type); };
  return eachLane(result, [&](size_t i) { return compute(op, laneOf(a.type), laneOf(result), a[i], b[i], c[i]); });
}

void Interpreter::computeVector(const Statement& statement, Operands operands) {
  std::array<Value, 3> values;
  for (size_t i = 0; i < operands.size(); ++i) values[i] = {operands[i].type, readWhole(operands[i])};
  const Type result = function().typeOf(statement.result);
  setLocal(statement.result.variable, computeValue(statement.op, result, values[0], values[1], values[2]));
  spent_ += laneCountOf(operands.back().type) / 2;
}

WideBits Interpreter::readWhole(const program::Operand& operand) {
  if (!operand.isVariable()) return operand.literalIn(function().wideLiterals);
  return wholeOf(valueOf(operand.variable), operand.type);
}

WideBits Interpreter::wholeOf(uint64_t held, Type type) const {
  if (!isWide(type)) return {held};
  WideBits bits{};
  if (held != 0) std::memcpy(bits.data(), &arrays_[static_cast<size_t>(held - 1)], sizeOf(type));
  return bits;
}

// A wide value is kept as a stack array is, so that other variables need no more than a word each.
void Interpreter::setLocal(VariableId variable, const WideBits& bits) {
  const Type type = function().variables[variable].type;
  uint64_t& held = valueOf(variable);
  if (!isWide(type)) {
    held = bits[0];
    return;
  }
  if (held == 0) {
    held = arrays_.size() + 1;
    arrays_.resize(arrays_.size() + sizeOf(type));
  }
  std::memcpy(&arrays_[static_cast<size_t>(held - 1)], bits.data(), sizeOf(type));
}

}  // namespace spillway::interp
