
#include <fmt/format.h>

#include "core/front/sir/globals.h"
#include "core/front/sir/type_checker.h"
#include "core/program/problems.h"

namespace spillway::sir {

void TypeChecker::checkCall(const Statement& statement, std::span<Operand> operands) {
  if (statement.isIndirect) return checkIndirectCall(statement, operands);
  if (statement.callee == nullptr) return;
  const Prototype& prototype = statement.callee->prototype;
  const std::string_view name = statement.span.of(text_);
  const std::span<Operand> arguments = statement.arguments().of(function_.operandPool);
  const size_t count = prototype.parameters.size();
  if (arguments.size() < count || (arguments.size() > count && !prototype.isVariadic)) {
    diagnostics_.error(statement.span, program::describeArgumentCount(name, count, arguments.size()),
                       prototype.isVariadic ? "more may follow those" : "");
  } else {
    for (size_t i = 0; i < count; ++i) demandPassed(arguments[i], prototype.parameters[i], "the parameter");
    for (Operand& extra : arguments.subspan(count)) checkExtraArgument(extra);
  }
  checkCallsResult(statement, prototype.result, operands);
}

void TypeChecker::checkCallsResult(const Statement& call, const PassedType& given, std::span<Operand> operands) {
  const std::string name = inQuotes(call.span.of(text_));
  if (call.op == Op::Tail) return checkTailsResult(call, given);
  if (call.hasDestination && given.isAggregate()) return demandPassed(operands.back(), given, "the result");
  if (call.hasDestination) return diagnostics_.error(operands.back().span, name + " gives no struct to write there");
  if (!call.result.exists()) return;
  if (given.type == Type::None) return diagnostics_.error(call.span, name + " has no result to assign");
  const Variable& result = function_.variables[call.result.variable];
  if (!given.isAggregate() && !result.isStackArray) return checkResult(call, given.type);
  if (result.isStackArray && result.aggregate == given.aggregate) return;
  diagnostics_.error(call.result.span, fmt::format("{} is {}, but {} gives {}", inQuotes(call.result.span.of(text_)),
                                                   tree_.nameOf(result.asPassed()), name, tree_.nameOf(given)));
}

void TypeChecker::checkTailsResult(const Statement& call, const PassedType& given) {
  if (function_.hasBrokenHeader || given == ownResult()) return;
  diagnostics_.error(call.span,
                     fmt::format("{} gives {}, but {} returns {}", inQuotes(call.span.of(text_)), tree_.nameOf(given),
                                 inQuotes(function_.name), tree_.nameOf(ownResult())),
                     "a tail call's result is this function's own");
}

// The arguments say what the callee is expected to take.
void TypeChecker::checkIndirectCall(const Statement& call, std::span<Operand> operands) {
  demand(operands[0], Type::Ptr, "a function's address");
  const std::span<Operand> arguments = call.arguments().of(function_.operandPool);
  for (size_t i = 0; i < arguments.size(); ++i) {
    i < call.fixedCount || call.fixedCount == Statement::kNotVariadic ? typeByItself(arguments[i])
                                                                      : checkExtraArgument(arguments[i]);
  }
  if (call.hasDestination) demandStruct(operands.back());
}

void TypeChecker::checkExtraArgument(Operand& extra) {
  typeByItself(extra);
  if (isScalarOrPointer(extra.type) || extra.type == Type::None) return;
  diagnostics_.error(extra.span, fmt::format("{} is {}, but '...' takes scalars, pointers and structs",
                                             inQuotes(extra.span.of(text_)), written(extra.type)));
}

void TypeChecker::demandPassed(Operand& operand, const PassedType& wanted, std::string_view role) {
  const Variable* variable = function_.variableOf(operand);
  const bool isOtherStruct =
      wanted.isAggregate() && variable != nullptr && variable->aggregate != wanted.aggregate &&
      (variable->aggregate != kNo<AggregateId> || (variable->isStated && !isPointer(variable->type)));
  if (!isOtherStruct) return demand(operand, wanted.type, role);
  diagnostics_.error(operand.span, fmt::format("{} is {}, but {} is {}", inQuotes(operand.span.of(text_)),
                                               tree_.nameOf(variable->asPassed()), role, tree_.nameOf(wanted)));
}

void TypeChecker::demandStruct(Operand& destination) {
  const Variable* variable = function_.variableOf(destination);
  if (variable != nullptr && variable->aggregate != kNo<AggregateId>) return;
  diagnostics_.error(destination.span, "nothing says which struct is written here",
                     "state it, as in 'into (Point: p)'");
}

void TypeChecker::checkVariadicAccess(const Statement& statement, std::span<Operand> operands) {
  demand(operands[0], Type::Ptr, "the list");
  if (statement.op == Op::VaStart && !function_.isVariadic && !function_.hasBrokenHeader)
    diagnostics_.error(statement.span, inQuotes(function_.name) + " is not variadic", "end its parameters with '...'");
  if (statement.hasDestination) demandStruct(operands.back());
  if (!statement.result.exists()) return;
  const Type type = function_.typeOf(statement.result);
  if (type == Type::None || isPromoted(type)) return;
  diagnostics_.error(statement.result.span, fmt::format("'va_arg' gives i32, i64, f64 or ptr, not {}", written(type)),
                     isScalar(type) ? "the caller has widened it, as in C" : "");
}

void TypeChecker::checkHandler(const Target& target, const Label& label) {
  const std::span<const Assignee> parameters = function_.parametersOf(label);
  if (parameters.size() == 1 && isReference(function_.typeOf(parameters[0]))) return;
  diagnostics_.error(target.span, inQuotes(label.name) + " must have one parameter, of the class that it catches",
                     "as in " + inQuotes(fmt::format("{}(e: Oops):", label.name)));
}

void TypeChecker::checkReturn(const Statement& statement, std::span<Operand> operands) {
  if (function_.hasBrokenHeader) return;
  const Type type = function_.resultType;
  if (type == Type::None && !operands.empty()) {
    diagnostics_.error(operands[0].span, inQuotes(function_.name) + " has no result",
                       "to return one, give its type after the parameters, as in '-> i32'");
  } else if (type != Type::None && operands.empty()) {
    diagnostics_.error(statement.span, fmt::format("'ret' needs a value, since {} returns {}", inQuotes(function_.name),
                                                   tree_.nameOf(ownResult())));
  } else if (!operands.empty()) {
    demandPassed(operands[0], ownResult(), "the function's result");
  }
}

PassedType TypeChecker::ownResult() const { return {function_.resultType, function_.resultAggregate}; }

}  // namespace spillway::sir
