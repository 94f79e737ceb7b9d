#include "core/source/type_checker.h"

#include <fmt/format.h>

#include "core/ir/literal.h"
#include "core/source/inference.h"

namespace spillway::source {
namespace {

std::string conversionHint(Type from, Type to) {
  std::string_view how = "fconv";
  if (isInteger(from) && isInteger(to)) how = sizeOf(from) < sizeOf(to) ? "sext or zext" : "narrow";
  if (isInteger(from) && isFloat(to)) how = "itof or utof";
  if (isFloat(from) && isInteger(to)) how = "ftoi or ftou";
  return fmt::format("convert it with {}", how);
}

std::string_view ruleOf(Op conversion) {
  switch (conversion) {
    case Op::Sext:
    case Op::Zext:
      return "it makes an integer wider";
    case Op::Narrow:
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
      return "both types must have the same size";
  }
}

void demandStatedType(const Statement& statement, std::string_view text, Diagnostics& diagnostics) {
  const std::string_view name = statement.result.span.of(text);
  const bool givesFloat = statement.op == Op::Itof || statement.op == Op::Utof || statement.op == Op::Fconv;
  const std::string_view example = givesFloat ? "f64" : statement.op == Op::Narrow ? "i8" : "i64";
  diagnostics.error(statement.result.span, fmt::format("nothing gives {} a type", inQuotes(name)),
                    "state it, as in " + inQuotes(fmt::format("{}: {} = ...", name, example)));
}

// A type that is not known always stems from an error that is reported elsewhere, so nothing is said against it.
class TypeChecker {
 public:
  TypeChecker(Function& function, const Program& program, std::string_view text, Diagnostics& diagnostics)
      : function_(function), program_(program), text_(text), diagnostics_(diagnostics) {}

  void run() {
    for (Operand& operand : function_.operandPool) {
      if (operand.isVariable()) operand.type = function_.variables[operand.variable].type;
    }
    const std::span<const Statement> written = std::span(function_.statements).first(function_.statements.size() - 1);
    for (const Statement& statement : written) {
      if (!diagnostics_.full()) check(statement);
    }
  }

 private:
  void check(const Statement& statement) {
    const std::span<Operand> operands = statement.operands.of(function_.operandPool);
    for (const Target& target : function_.targetsOf(statement)) checkTarget(statement, target);
    switch (statement.op) {
      case Op::Slot:
      case Op::Jump:
      case Op::Trap:
        return;
      case Op::Load:
      case Op::Store:
      case Op::Len:
        return checkArrayAccess(statement, operands);
      case Op::Call:
        return checkCall(statement, operands);
      case Op::Print:
        return checkPrint(operands);
      case Op::Br:
        return demandInteger(operands[0], Type::I32, "a condition");
      case Op::Switch:
        return demandInteger(operands[0], Type::I32, "the number of a case");
      case Op::Ret:
        return checkReturn(statement, operands);
      default:
        break;
    }
    if (infoOf(statement.op).signature == Signature::Conversion) return checkConversion(statement, operands[0]);
    checkArithmetic(statement, operands);
  }

  void checkArithmetic(const Statement& statement, std::span<Operand> operands) {
    const OpInfo& info = infoOf(statement.op);
    const std::span<Operand> sharing = operandsSharingType(statement).of(function_.operandPool);
    const Type type = typeSharedBy(statement, sharing);
    if (type == Type::None) return;
    if (!contains(info.domain, type)) return rejectDomain(statement, type, sharing[0]);
    for (Operand& operand : sharing) demand(operand, type, "the other operand");
    if (info.signature == Signature::Shift) demandInteger(operands[1], type, "a count");
    if (info.signature == Signature::Select) demandInteger(operands[0], Type::I32, "a condition");
    checkResult(statement, isComparison(statement.op) ? Type::I32 : type);
  }

  Type typeSharedBy(const Statement& statement, std::span<const Operand> operands) const {
    for (const Operand& operand : operands) {
      if (operand.isVariable()) return operand.type;
    }
    return isComparison(statement.op) ? defaultTypeOf(operands, text_) : function_.typeOf(statement.result);
  }

  void rejectDomain(const Statement& statement, Type type, const Operand& first) {
    const bool wantsFloats = infoOf(statement.op).domain == Domain::Floats;
    diagnostics_.error(statement.span,
                       fmt::format("'{}' works on {}, not on {}", nameOf(statement.op),
                                   wantsFloats ? "floats" : "integers", nameOf(type)),
                       wantsFloats && first.isLiteral() ? "a float has a point, as in 4.0" : "");
  }

  void checkConversion(const Statement& statement, Operand& operand) {
    const std::string_view name = nameOf(statement.op);
    const Type to = function_.typeOf(statement.result);
    if (operand.isLiteral()) {
      return diagnostics_.error(operand.span, fmt::format("'{}' takes a variable, not a literal", name),
                                "a literal has no type of its own to convert from");
    }
    if (to == Type::None) return demandStatedType(statement, text_, diagnostics_);
    if (!isValue(operand) || converts(statement.op, operand.type, to)) return;
    diagnostics_.error(statement.span,
                       fmt::format("'{}' cannot turn {} into {}", name, nameOf(operand.type), nameOf(to)),
                       ruleOf(statement.op));
  }

  void checkArrayAccess(const Statement& statement, std::span<Operand> operands) {
    const Operand& array = operands[0];
    if (array.isVariable() && array.type == Type::None) return;
    if (!array.isVariable() || !function_.variables[array.variable].isArray) {
      return diagnostics_.error(array.span, inQuotes(array.span.of(text_)) + " is not an array",
                                "one is made like 'buf = slot i32[8]'");
    }
    if (statement.op == Op::Len) return checkResult(statement, Type::I32);
    demand(operands[1], Type::I32, "an index");
    if (statement.op == Op::Load) return checkResult(statement, array.type);
    demand(operands[2], array.type, "the array's element");
  }

  void checkCall(const Statement& statement, std::span<Operand> arguments) {
    if (statement.callee == kNo<FunctionId>) return;
    const Function& callee = program_.functions[statement.callee];
    checkArguments(statement.span, callee, callee.ownParameters(), arguments);
    if (!statement.result.exists()) return;
    if (callee.resultType != Type::None) return checkResult(statement, callee.resultType);
    diagnostics_.error(statement.span, inQuotes(callee.name) + " has no result to assign");
  }

  void checkTarget(const Statement& statement, const Target& target) {
    const Label& label = function_.labels[target.label];
    if (!label.isDefined || function_.hasBrokenLabel) return;
    if (statement.op == Op::Switch && label.parameters.count > 0) {
      return diagnostics_.error(target.span, inQuotes(label.name) + " has parameters, which a switch cannot pass");
    }
    checkArguments(target.span, function_, function_.parametersOf(label), target.arguments.of(function_.operandPool));
  }

  void checkArguments(Span name, const Function& owner, std::span<const Assignee> parameters,
                      std::span<Operand> arguments) {
    if (!checkArgumentCount(name, name.of(text_), parameters.size(), arguments.size(), diagnostics_)) return;
    for (size_t i = 0; i < parameters.size(); ++i) demand(arguments[i], owner.typeOf(parameters[i]), "the parameter");
  }

  void checkPrint(std::span<Operand> items) {
    for (Operand& item : items) {
      if (item.isLiteral()) readLiteral(item, defaultTypeOf({&item, 1}, text_), text_, diagnostics_);
      if (item.isVariable()) isValue(item);
    }
  }

  void checkReturn(const Statement& statement, std::span<Operand> operands) {
    if (function_.hasBrokenHeader) return;
    const Type type = function_.resultType;
    if (type == Type::None && !operands.empty()) {
      diagnostics_.error(operands[0].span, inQuotes(function_.name) + " has no result",
                         "to return one, give its type after the parameters, as in '-> i32'");
    } else if (type != Type::None && operands.empty()) {
      diagnostics_.error(statement.span, fmt::format("'ret' needs a value, since {} returns {}",
                                                     inQuotes(function_.name), nameOf(type)));
    } else if (!operands.empty()) {
      demand(operands[0], type, "the function's result");
    }
  }

  void checkResult(const Statement& statement, Type type) {
    const Variable& variable = function_.variables[statement.result.variable];
    if (variable.type == type || variable.type == Type::None) return;
    diagnostics_.error(
        statement.result.span,
        fmt::format("{} is {}, but this gives {}", inQuotes(variable.name), nameOf(variable.type), nameOf(type)),
        "a variable has one type in its function");
  }

  void demand(Operand& operand, Type type, std::string_view role) {
    if (type == Type::None) return;
    if (operand.isLiteral()) return readLiteral(operand, type, text_, diagnostics_);
    if (!isValue(operand) || operand.type == type) return;
    diagnostics_.error(operand.span,
                       fmt::format("{} is {}, but {} is {}", inQuotes(operand.span.of(text_)), nameOf(operand.type),
                                   role, nameOf(type)),
                       conversionHint(operand.type, type));
  }

  void demandInteger(Operand& operand, Type literalType, std::string_view role) {
    if (operand.isLiteral()) return readLiteral(operand, literalType, text_, diagnostics_);
    if (!isValue(operand) || isInteger(operand.type)) return;
    diagnostics_.error(operand.span, fmt::format("{} is {}, but {} must be an integer",
                                                 inQuotes(operand.span.of(text_)), nameOf(operand.type), role));
  }

  /// Whether a variable holds a value of a known type. It is an error to use an array as one.
  bool isValue(const Operand& operand) {
    const Variable& variable = function_.variables[operand.variable];
    if (variable.isArray) {
      diagnostics_.error(operand.span, inQuotes(variable.name) + " is a stack array",
                         "only load, store and len can use it");
    }
    return !variable.isArray && variable.type != Type::None;
  }

  Function& function_;
  const Program& program_;
  std::string_view text_;
  Diagnostics& diagnostics_;
};

}  // namespace

void checkTypes(Function& function, const Program& program, std::string_view text, Diagnostics& diagnostics) {
  TypeChecker(function, program, text, diagnostics).run();
}

void checkAllTypesKnown(const Function& function, std::string_view text, Diagnostics& diagnostics) {
  for (const Statement& statement : function.statements) {
    if (statement.result.exists() && function.typeOf(statement.result) == Type::None)
      return demandStatedType(statement, text, diagnostics);
  }
}

void readLiteral(Operand& literal, Type type, std::string_view text, Diagnostics& diagnostics) {
  const Result<uint64_t> bits = parseLiteral(literal.span.of(text), type);
  if (!bits) return diagnostics.error(literal.span, bits.error());
  literal.type = type;
  literal.bits = *bits;
}

bool checkArgumentCount(Span span, std::string_view name, size_t wanted, size_t given, Diagnostics& diagnostics) {
  if (wanted == given) return true;
  diagnostics.error(span, fmt::format("{} takes {}, not {}", inQuotes(name), counted(wanted, "argument"), given));
  return false;
}

}  // namespace spillway::source
