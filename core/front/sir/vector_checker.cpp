#include <vector>

#include <fmt/format.h>

#include "core/front/sir/literals.h"
#include "core/front/sir/type_checker.h"
#include "core/ir/vector_literal.h"

namespace spillway::sir {
namespace {

Type integerVectorOf(size_t size, size_t laneCount) {
  for (const Type lane : {Type::I8, Type::I16, Type::I32, Type::I64}) {
    if (sizeOf(lane) * laneCount == size) return vectorOf(lane, laneCount);
  }
  return Type::None;
}

}  // namespace

void TypeChecker::checkCondition(Operand& condition, Type chosen) {
  if (!isVector(chosen) || (!isVectorOrMask(condition.type) && !isLiteralVector(condition)))
    return demandInteger(condition, "a condition");
  if (condition.isLiteral()) {
    const Type fitting = integerVectorOf(sizeOf(chosen), lanesOf(condition.span, text_).size());
    return read(condition, fitting == Type::None ? truthVectorOf(chosen) : fitting);
  }
  if (selectsLanesOf(condition.type, chosen)) return;
  diagnostics_.error(condition.span,
                     fmt::format("{} is {}, which cannot choose between two {}", inQuotes(condition.span.of(text_)),
                                 written(condition.type), written(chosen)),
                     fmt::format("that takes an integer, {} bytes of integer lanes, or a mask of at least {} bits",
                                 sizeOf(chosen), laneCountOf(chosen)));
}

void TypeChecker::checkTruths(const Statement& statement, Type compared) {
  const Type stated = function_.typeOf(statement.result);
  if (!isMask(stated)) return checkResult(statement, truthVectorOf(compared));
  if (holdsTruthsOf(stated, compared)) return;
  diagnostics_.error(statement.result.span, fmt::format("{} has too few bits for the {} lanes of {}", written(stated),
                                                        laneCountOf(compared), written(compared)));
}

void TypeChecker::checkSplat(const Statement& statement, Operand& lane) {
  const Type type = function_.typeOf(statement.result);
  if (type == Type::None) return demandStatedType(statement, text_, diagnostics_);
  if (isVector(type)) return demand(lane, laneTypeOf(type), "a lane");
  diagnostics_.error(statement.result.span, fmt::format("'splat' gives a vector, not {}", written(type)));
}

void TypeChecker::checkLaneOperation(const Statement& statement, std::span<Operand> operands) {
  const bool givesLane = statement.op == Op::Extract || statement.op == Op::Sum;
  const Type stated = function_.typeOf(statement.result);
  Operand& vector = operands[0];
  if (vector.isVariable() && !isValue(vector)) return;
  if (isLiteralVector(vector)) {
    const Type type = givesLane ? vectorOf(stated, lanesOf(vector.span, text_).size()) : stated;
    if (type == Type::None) return rejectUntypedVector(vector);
    read(vector, type);
    if (vector.type == Type::None) return;
  }
  const Type lane = laneTypeOf(vector.type);
  if (!isVector(vector.type) || (statement.op == Op::Sum && !isInteger(lane))) {
    return diagnostics_.error(
        vector.span, fmt::format("'{}' works on a vector{}, which {} is not", nameOf(statement.op),
                                 statement.op == Op::Sum ? " of integers" : "", inQuotes(vector.span.of(text_))));
  }
  if (statement.op == Op::Shuffle) checkShuffle(operands[1], vector.type);
  if (statement.op == Op::Extract || statement.op == Op::Insert) checkLaneNumbers(operands[1], Type::I32, vector.type);
  if (statement.op == Op::Insert) demand(operands[2], lane, "a lane");
  checkResult(statement, givesLane ? lane : vector.type);
}

void TypeChecker::checkShuffle(Operand& numbers, Type vector) {
  if (numbers.isLiteral()) return checkLaneNumbers(numbers, truthVectorOf(vector), vector);
  demand(numbers, truthVectorOf(vector), "the vector of lane numbers");
}

void TypeChecker::checkReshaping(const Statement& statement, std::span<Operand> operands) {
  const std::string_view name = nameOf(statement.op);
  const Operand& vector = operands.front().isVariable() ? operands.front() : operands.back();
  if (isLiteralVector(vector)) return rejectUntypedVector(vector);
  if (vector.isVariable() && !isValue(vector)) return;
  if (!isVector(vector.type)) {
    return diagnostics_.error(
        vector.span, fmt::format("'{}' works on a vector, which {} is not", name, inQuotes(vector.span.of(text_))));
  }
  for (Operand& operand : operands) demand(operand, vector.type, "the other operand");
  const Type result = resultOfVectorOp(statement.op, vector.type);
  if (result != Type::None) return checkResult(statement, result);
  const unsigned count = statement.op == Op::Concat ? 2 * laneCountOf(vector.type) : laneCountOf(vector.type) / 2;
  diagnostics_.error(statement.span, fmt::format("'{}' does not work on {}", name, written(vector.type)),
                     fmt::format("there is no type {}x{}", written(laneTypeOf(vector.type)), count));
}

void TypeChecker::checkLaneNumbers(Operand& numbers, Type type, Type vector) {
  if (!numbers.isLiteral()) return diagnostics_.error(numbers.span, "a lane's number must be a literal");
  read(numbers, type);
  if (numbers.type == Type::None) return;
  const std::vector<Span> places = isVector(type) ? lanesOf(numbers.span, text_) : std::vector{numbers.span};
  const WideBits bits = function_.bitsOf(numbers);
  for (size_t i = 0; i < places.size(); ++i) {
    if (laneAt(bits, laneTypeOf(type), i) < laneCountOf(vector)) continue;
    return diagnostics_.error(places[i],
                              fmt::format("{} has no lane {}", written(vector), inQuotes(places[i].of(text_))),
                              fmt::format("its lanes go from 0 to {}", laneCountOf(vector) - 1));
  }
}

bool TypeChecker::isLiteralVector(const Operand& operand) const {
  return operand.isLiteral() && isVectorLiteral(operand.span.of(text_));
}

void TypeChecker::rejectUntypedVector(const Operand& operand) {
  if (!isLiteralVector(operand)) return;
  diagnostics_.error(operand.span, "nothing gives this vector a type", "state it, as in 'v: i32x4 = [1, 2, 3, 4]'");
}

}  // namespace spillway::sir
