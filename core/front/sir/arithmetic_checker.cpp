
#include <fmt/format.h>

#include "core/front/sir/inference.h"
#include "core/front/sir/type_checker.h"
#include "core/ir/literal.h"

namespace spillway::sir {
namespace {

std::string_view wordFor(Domain domain) {
  if (domain == Domain::Integers) return "integers";
  return domain == Domain::Floats ? "floats" : "numbers";
}

std::string_view ruleOf(Op conversion, Type from, Type to) {
  if (isPointer(from) || isPointer(to)) return "a ptr goes to and from i64 alone, by 'bitcast'";
  if (conversion != Op::Bitcast && laneCountOf(from) != laneCountOf(to))
    return "it keeps the number of lanes; 'low_half', 'high_half' and 'concat' change that";
  switch (conversion) {
    case Op::Sext:
    case Op::Zext:
      return "it makes an integer wider";
    case Op::Narrow:
    case Op::NarrowSat:
    case Op::NarrowUsat:
      return "it makes an integer narrower";
    case Op::Itof:
    case Op::Utof:
      return "it goes from an integer to a float";
    case Op::Ftoi:
    case Op::Ftou:
      return "it goes from a float to i32 or i64";
    case Op::Fconv:
      return "it goes between f32 and f64";
    default:
      return "both types must have the same size, and neither can be a reference";
  }
}

std::string_view hintForDomain(Op op, const Operand& first) {
  if (infoOf(op).domain != Domain::Floats) return "";
  if (first.isLiteral()) return "a float has a point, as in 4.0";
  return op == Op::Trunc ? "'narrow' makes an integer narrower" : "convert it with itof";
}

}  // namespace

void TypeChecker::checkArithmetic(const Statement& statement, std::span<Operand> operands) {
  const Variable& result = function_.variables[statement.result.variable];
  if (statement.op == Op::Copy && result.isStated && isPointer(result.type))
    return demandPassed(operands[0], result.asPassed(), "what is stated");
  const OpInfo& info = infoOf(statement.op);
  const std::span<Operand> sharing = operandsSharingType(statement).of(function_.operandPool);
  const Type type = typeSharedBy(statement, sharing);
  if (type == Type::None) return rejectUntypedVector(sharing[0]);
  if (!worksOn(statement.op, type)) return rejectDomain(statement, type, sharing[0]);
  const VariableId giver = giverOfType(statement, function_);
  for (Operand& operand : sharing) demandShared(operand, {type, giver});
  if (giver == kNo<VariableId> && isSignedOrdering(statement.op)) {
    for (const Operand& literal : sharing) warnIfReadAsNegative(literal);
  }
  if (info.signature == Signature::Shift) checkCount(operands[1], type);
  if (info.signature == Signature::Select) checkCondition(operands[0], type);
  if (isComparison(statement.op) && isVector(type)) return checkTruths(statement, type);
  if (givesTruth(statement.op)) return checkResult(statement, Type::I32);
  checkResult(statement, type, giver);
}

// In `s = 0` and then `s = add s, 0.5`, the literal to mend may be the first.
void TypeChecker::demandShared(Operand& operand, Mismatch::Side wanted) {
  if (!operand.isLiteral() || operand.isMeasure || !isScalar(wanted.type) || isLiteralVector(operand))
    return demand(operand, wanted.type, "the other operand", wanted.variable);
  const Result<uint64_t> bits = parseLiteral(operand.span.of(text_), wanted.type);
  if (!bits)
    return mismatches_.push_back({{operand.span, bits.error()}, {defaultTypeOf({&operand, 1}, text_)}, wanted});
  operand.type = wanted.type;
  operand.bits = *bits;
}

void TypeChecker::checkCount(Operand& count, Type shifted) {
  if (count.isLiteral() && !isVector(shifted)) return read(count, shifted);
  demandInteger(count, "a count");
}

void TypeChecker::warnIfReadAsNegative(const Operand& literal) {
  const std::string_view digits = literal.span.of(text_);
  if (literal.type != Type::I64 || literal.bits <= INT64_MAX || digits.find_first_of("-xXbB") != std::string_view::npos)
    return;
  diagnostics_.warn(literal.span, fmt::format("{} is above the largest i64, so here it is {}", inQuotes(digits),
                                              literalText(literal.bits, Type::I64)));
}

Type TypeChecker::typeSharedBy(const Statement& statement, std::span<const Operand> operands) const {
  for (const Operand& operand : operands) {
    if (!operand.isLiteral()) return operand.type;
  }
  const Type stated = function_.typeOf(statement.result);
  return givesTruth(statement.op) && !isVector(stated) ? defaultTypeOf(operands, text_) : stated;
}

void TypeChecker::rejectDomain(const Statement& statement, Type type, const Operand& first) {
  if (isVectorOrMask(type)) {
    return diagnostics_.error(statement.span,
                              fmt::format("'{}' does not work on {}", nameOf(statement.op), written(type)),
                              isMask(type) ? "masks have and, or, xor, not and bitcast" : "'extract' gives one lane");
  }
  // Its type came from these operands, so what uses it would be wrong for the same reason.
  if (Variable& result = function_.variables[statement.result.variable]; result.isTemporary()) result.type = Type::None;
  if (isPointer(type)) {
    return diagnostics_.error(statement.span, fmt::format("'{}' does not work on a ptr", nameOf(statement.op)),
                              "'offset' moves one by some bytes, and 'bitcast' gives its address as an i64");
  }
  const Domain domain = infoOf(statement.op).domain;
  diagnostics_.error(statement.span,
                     fmt::format("'{}' works on {}, not on {}", nameOf(statement.op), wordFor(domain), written(type)),
                     hintForDomain(statement.op, first));
}

void TypeChecker::checkConversion(const Statement& statement, Operand& operand) {
  const std::string_view name = nameOf(statement.op);
  const Type to = function_.typeOf(statement.result);
  if (operand.isLiteral()) {
    return diagnostics_.error(operand.span, fmt::format("'{}' takes a variable, not a literal", name),
                              "a literal has no type of its own to convert from");
  }
  if (to == Type::None) return demandStatedType(statement, text_, diagnostics_);
  if (!isValue(operand) || converts(statement.op, operand.type, to)) return;
  diagnostics_.error(statement.span,
                     fmt::format("'{}' cannot turn {} into {}", name, written(operand.type), written(to)),
                     ruleOf(statement.op, operand.type, to));
}

}  // namespace spillway::sir
