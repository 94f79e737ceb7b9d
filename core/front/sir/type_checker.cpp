#include "core/front/sir/type_checker.h"

#include <array>
#include <vector>

#include <fmt/format.h>

#include "core/base/words.h"
#include "core/front/sir/inference.h"
#include "core/front/sir/literals.h"
#include "core/front/sir/mismatches.h"
#include "core/ir/literal.h"
#include "core/ir/vector_literal.h"
#include "core/program/problems.h"

namespace spillway::sir {
namespace {

std::string conversionHint(Type from, Type to) {
  if (isVector(to) && from == laneTypeOf(to)) return "'splat' puts it into every lane";
  if (isVector(from) && isVector(to) && laneCountOf(from) == laneCountOf(to))
    return conversionHint(laneTypeOf(from), laneTypeOf(to));
  if (!isScalar(from) || !isScalar(to)) return converts(Op::Bitcast, from, to) ? "'bitcast' keeps its bits" : "";
  std::string_view how = "fconv";
  if (isInteger(from) && isInteger(to)) how = sizeOf(from) < sizeOf(to) ? "sext or zext" : "narrow";
  if (isInteger(from) && isFloat(to)) how = "itof or utof";
  if (isFloat(from) && isInteger(to)) how = "ftoi or ftou";
  return fmt::format("convert it with {}", how);
}

std::string_view ruleOf(Op conversion, Type from, Type to) {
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

std::string_view likelyTypeFor(Op op) {
  if (op == Op::Copy || op == Op::Select) return "Node";
  if (isVectorOp(op)) return op == Op::Extract || op == Op::Sum ? "i32" : "i32x4";
  if (op == Op::Itof || op == Op::Utof || op == Op::Fconv) return "f64";
  return op == Op::Narrow || op == Op::NarrowSat || op == Op::NarrowUsat ? "i8" : "i64";
}

void demandStatedType(const Statement& statement, std::string_view text, Diagnostics& diagnostics) {
  const std::string_view name = statement.result.span.of(text);
  const std::string_view example = likelyTypeFor(statement.op);
  diagnostics.error(statement.result.span, fmt::format("nothing gives {} a type", inQuotes(name)),
                    "state it, as in " + inQuotes(fmt::format("{}: {} = ...", name, example)));
}

// A type that is not known always stems from an error that is reported elsewhere, so nothing is said against it.
class TypeChecker {
 public:
  TypeChecker(Function& function, const Tree& tree, Diagnostics& diagnostics)
      : function_(function), tree_(tree), text_(tree.text), diagnostics_(diagnostics) {}

  void run() {
    for (Operand& operand : function_.operandPool) {
      if (operand.isVariable()) operand.type = function_.variables[operand.variable].type;
    }
    const std::span<Statement> statements = std::span(function_.statements).first(function_.statements.size() - 1);
    for (Statement& statement : statements) {
      if (!diagnostics_.full()) check(statement);
    }
    reportMismatches(mismatches_, function_, text_, diagnostics_);
  }

 private:
  void check(const Statement& statement) {
    const std::span<Operand> operands = statement.operands.of(function_.operandPool);
    for (const Target& target : function_.targetsOf(statement)) checkTarget(statement, target);
    switch (statement.op) {
      case Op::Slot:
      case Op::Jump:
      case Op::Trap:
      case Op::Collect:
      case Op::Deopt:
      case Op::Unlock:
        return;
      case Op::New:
        if (operands.size() > 1) demand(operands[1], Type::I32, "a length");
        return checkResult(statement, operands[0].type);
      case Op::Get:
      case Op::Set:
        return checkFieldAccess(statement, operands);
      case Op::Locked:
        checkResult(statement, Type::I32);
        [[fallthrough]];
      case Op::Lock:
      case Op::Throw:
        return demandReference(operands[0], statement.op);
      case Op::Load:
      case Op::Store:
      case Op::Len:
        return checkArrayAccess(statement, operands);
      case Op::Splat:
        return checkSplat(statement, operands[0]);
      case Op::Extract:
      case Op::Insert:
      case Op::Shuffle:
      case Op::Sum:
        return checkLaneOperation(statement, operands);
      case Op::Signs:
      case Op::LowHalf:
      case Op::HighHalf:
      case Op::Concat:
        return checkReshaping(statement, operands);
      case Op::Call:
        return checkCall(statement, operands);
      case Op::Print:
        return checkPrint(operands);
      case Op::Br:
      case Op::Guard:
        return demandInteger(operands[0], "a condition");
      case Op::Switch:
        return demandInteger(operands[0], "the number of a case");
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
  void demandShared(Operand& operand, Mismatch::Side wanted) {
    if (operand.isVariable() || !isScalar(wanted.type) || isLiteralVector(operand))
      return demand(operand, wanted.type, "the other operand", wanted.variable);
    const Result<uint64_t> bits = parseLiteral(operand.span.of(text_), wanted.type);
    if (!bits)
      return mismatches_.push_back({{operand.span, bits.error()}, {defaultTypeOf({&operand, 1}, text_)}, wanted});
    operand.type = wanted.type;
    operand.bits = *bits;
  }

  void checkCount(Operand& count, Type shifted) {
    if (count.isLiteral() && !isVector(shifted)) return read(count, shifted);
    demandInteger(count, "a count");
  }

  void warnIfReadAsNegative(const Operand& literal) {
    const std::string_view digits = literal.span.of(text_);
    if (literal.type != Type::I64 || literal.bits <= INT64_MAX ||
        digits.find_first_of("-xXbB") != std::string_view::npos)
      return;
    diagnostics_.warn(literal.span, fmt::format("{} is above the largest i64, so here it is {}", inQuotes(digits),
                                                literalText(literal.bits, Type::I64)));
  }

  void checkCondition(Operand& condition, Type chosen) {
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

  static Type integerVectorOf(size_t size, size_t laneCount) {
    for (const Type lane : {Type::I8, Type::I16, Type::I32, Type::I64}) {
      if (sizeOf(lane) * laneCount == size) return vectorOf(lane, laneCount);
    }
    return Type::None;
  }

  void checkTruths(const Statement& statement, Type compared) {
    const Type stated = function_.typeOf(statement.result);
    if (!isMask(stated)) return checkResult(statement, truthVectorOf(compared));
    if (holdsTruthsOf(stated, compared)) return;
    diagnostics_.error(statement.result.span, fmt::format("{} has too few bits for the {} lanes of {}", written(stated),
                                                          laneCountOf(compared), written(compared)));
  }

  void checkSplat(const Statement& statement, Operand& lane) {
    const Type type = function_.typeOf(statement.result);
    if (type == Type::None) return demandStatedType(statement, text_, diagnostics_);
    if (isVector(type)) return demand(lane, laneTypeOf(type), "a lane");
    diagnostics_.error(statement.result.span, fmt::format("'splat' gives a vector, not {}", written(type)));
  }

  void checkLaneOperation(const Statement& statement, std::span<Operand> operands) {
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
    if (statement.op == Op::Extract || statement.op == Op::Insert)
      checkLaneNumbers(operands[1], Type::I32, vector.type);
    if (statement.op == Op::Insert) demand(operands[2], lane, "a lane");
    checkResult(statement, givesLane ? lane : vector.type);
  }

  void checkShuffle(Operand& numbers, Type vector) {
    if (numbers.isLiteral()) return checkLaneNumbers(numbers, truthVectorOf(vector), vector);
    demand(numbers, truthVectorOf(vector), "the vector of lane numbers");
  }

  /// The result has another number of lanes, or none, so it cannot tell a literal's type.
  void checkReshaping(const Statement& statement, std::span<Operand> operands) {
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

  /// One number, or a vector of them.
  void checkLaneNumbers(Operand& numbers, Type type, Type vector) {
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

  bool isLiteralVector(const Operand& operand) const {
    return operand.isLiteral() && isVectorLiteral(operand.span.of(text_));
  }

  void rejectUntypedVector(const Operand& operand) {
    if (!isLiteralVector(operand)) return;
    diagnostics_.error(operand.span, "nothing gives this vector a type", "state it, as in 'v: i32x4 = [1, 2, 3, 4]'");
  }

  Type typeSharedBy(const Statement& statement, std::span<const Operand> operands) const {
    for (const Operand& operand : operands) {
      if (operand.isVariable()) return operand.type;
    }
    const Type stated = function_.typeOf(statement.result);
    return givesTruth(statement.op) && !isVector(stated) ? defaultTypeOf(operands, text_) : stated;
  }

  static std::string_view wordFor(Domain domain) {
    if (domain == Domain::Integers) return "integers";
    return domain == Domain::Floats ? "floats" : "numbers";
  }

  void rejectDomain(const Statement& statement, Type type, const Operand& first) {
    if (isVectorOrMask(type)) {
      return diagnostics_.error(statement.span,
                                fmt::format("'{}' does not work on {}", nameOf(statement.op), written(type)),
                                isMask(type) ? "masks have and, or, xor, not and bitcast" : "'extract' gives one lane");
    }
    const Domain domain = infoOf(statement.op).domain;
    diagnostics_.error(statement.span,
                       fmt::format("'{}' works on {}, not on {}", nameOf(statement.op), wordFor(domain), written(type)),
                       hintForDomain(statement.op, first));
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
                       fmt::format("'{}' cannot turn {} into {}", name, written(operand.type), written(to)),
                       ruleOf(statement.op, operand.type, to));
  }

  void checkArrayAccess(const Statement& statement, std::span<Operand> operands) {
    if (statement.op == Op::Len && operands[0].span.of(text_) == kNull) {
      read(operands[0], arrayOf(Type::I8));
      return checkResult(statement, Type::I32);
    }
    const Type element = elementTypeOf(operands[0]);
    if (element == Type::None) return;
    if (statement.op == Op::Len) return checkResult(statement, Type::I32);
    demand(operands[1], Type::I32, "an index");
    if (statement.op == Op::Load)
      return checkResult(statement, accessedAs(function_.typeOf(statement.result), element));
    Operand& stored = operands[2];
    const Type own = isLiteralVector(stored) ? vectorOf(element, lanesOf(stored.span, text_).size()) : stored.type;
    demand(stored, accessedAs(own, element), "the array's element");
  }

  /// An access moves one element, or a vector of them.
  static Type accessedAs(Type wanted, Type element) { return laneTypeOf(wanted) == element ? wanted : element; }

  Type elementTypeOf(const Operand& array) {
    if (array.isVariable() && (array.type == Type::None || function_.variables[array.variable].isStackArray))
      return array.type;
    if (isArray(array.type)) return elementOf(array.type);
    rejectHolder(array, "is not an array", "one is made like 'a = new i32[n]' or 'buf = slot i32[8]'");
    return Type::None;
  }

  void rejectHolder(const Operand& holder, std::string_view complaint, std::string_view hint) {
    const std::string_view name = holder.span.of(text_);
    if (name == kNull)
      return diagnostics_.error(holder.span, "nothing gives null a type here",
                                "assign it first, as in 'p: Node = null'");
    diagnostics_.error(holder.span, fmt::format("{} {}", inQuotes(name), complaint), hint);
  }

  void checkFieldAccess(const Statement& statement, std::span<Operand> operands) {
    const Operand& object = operands[0];
    if (object.isVariable() && !isValue(object)) return;
    if (!isClass(object.type)) {
      return rejectHolder(
          object, "has no fields",
          isArray(object.type) ? "an array has 'load', 'store' and 'len'" : "only an object of a class has");
    }
    const Class& declared = tree_.classOf(object.type);
    const Field* field = declared.fieldNamed(operands[1].span.of(text_));
    if (field == nullptr) return rejectField(declared, operands[1].span);
    operands[1].type = field->type;
    operands[1].bits = field - declared.fields.data();
    if (statement.op == Op::Get) return checkResult(statement, field->type);
    demand(operands[2], field->type, "the field");
  }

  void rejectField(const Class& declared, Span name) {
    if (!declared.isWhole) return;
    Suggestion suggestion(name.of(text_));
    for (const Field& field : declared.fields) suggestion.consider(field.name);
    diagnostics_.error(name,
                       fmt::format("{} has no field called {}", inQuotes(declared.name), inQuotes(name.of(text_))),
                       suggestion.hint());
  }

  void checkCall(const Statement& statement, std::span<Operand> arguments) {
    if (statement.callee == kNo<FunctionId>) return;
    const Function& callee = tree_.functions[statement.callee];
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
    if (statement.op == Op::Call) return checkHandler(target, label);
    checkArguments(target.span, function_, function_.parametersOf(label), target.arguments.of(function_.operandPool));
  }

  void checkHandler(const Target& target, const Label& label) {
    const std::span<const Assignee> parameters = function_.parametersOf(label);
    if (parameters.size() == 1 && isReference(function_.typeOf(parameters[0]))) return;
    diagnostics_.error(target.span, inQuotes(label.name) + " must have one parameter, of the class that it catches",
                       "as in " + inQuotes(fmt::format("{}(e: Oops):", label.name)));
  }

  void checkArguments(Span name, const Function& owner, std::span<const Assignee> parameters,
                      std::span<Operand> arguments) {
    if (parameters.size() != arguments.size())
      return diagnostics_.error(name,
                                program::describeArgumentCount(name.of(text_), parameters.size(), arguments.size()));
    for (size_t i = 0; i < parameters.size(); ++i) demand(arguments[i], owner.typeOf(parameters[i]), "the parameter");
  }

  void checkPrint(std::span<Operand> items) {
    for (Operand& item : items) {
      if (item.isLiteral()) read(item, isLiteralVector(item) ? Type::I32 : defaultTypeOf({&item, 1}, text_));
      if (item.isLiteral()) warnIfReadAsNegative(item);
      if ((item.isLiteral() || (item.isVariable() && isValue(item))) && !isScalar(item.type) &&
          item.type != Type::None) {
        diagnostics_.error(item.span, fmt::format("{} is {}, but 'print' takes numbers and strings",
                                                  inQuotes(item.span.of(text_)), written(item.type)));
      }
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
                                                     inQuotes(function_.name), written(type)));
    } else if (!operands.empty()) {
      demand(operands[0], type, "the function's result");
    }
  }

  /// `giver` is the operand that has the type, if it is one that decides.
  void checkResult(const Statement& statement, Type type, VariableId giver = kNo<VariableId>) {
    const Variable& variable = function_.variables[statement.result.variable];
    if (variable.type == type || variable.type == Type::None) return;
    const Mistake mistake = {
        statement.result.span,
        fmt::format("{} is {}, but this gives {}", inQuotes(variable.name), written(variable.type), written(type)),
        "a variable has one type in its function"};
    mismatches_.push_back({mistake, {variable.type, statement.result.variable}, {type, giver}});
  }

  void demand(Operand& operand, Type type, std::string_view role, VariableId giver = kNo<VariableId>) {
    if (type == Type::None) return;
    if (operand.isLiteral()) return read(operand, type);
    if (!isValue(operand) || operand.type == type) return;
    const Mistake mistake = {operand.span,
                             fmt::format("{} is {}, but {} is {}", inQuotes(operand.span.of(text_)),
                                         written(operand.type), role, written(type)),
                             conversionHint(operand.type, type)};
    mismatches_.push_back({mistake, {operand.type, operand.variable}, {type, giver}});
  }

  void demandInteger(Operand& operand, std::string_view role) {
    if (operand.isLiteral())
      return read(operand, defaultTypeOf({&operand, 1}, text_) == Type::I64 ? Type::I64 : Type::I32);
    if (!isValue(operand) || isInteger(operand.type)) return;
    diagnostics_.error(operand.span,
                       fmt::format("{} is {}, but {} must be an integer", inQuotes(operand.span.of(text_)),
                                   written(operand.type), role),
                       isReference(operand.type) ? "compare it first, as in 'c = ne p, null'" : "");
  }

  void demandReference(Operand& operand, Op op) {
    if (operand.isLiteral()) return read(operand, Type::Object);
    if (!isValue(operand) || isReference(operand.type)) return;
    diagnostics_.error(operand.span, fmt::format("{} is {}, but '{}' needs an object", inQuotes(operand.span.of(text_)),
                                                 written(operand.type), nameOf(op)));
  }

  void read(Operand& literal, Type type) { readLiteral(literal, type, function_, text_, diagnostics_); }

  std::string written(Type type) const { return tree_.nameOf(type); }

  /// Whether a variable holds a value of a known type. It is an error to use an array as one.
  bool isValue(const Operand& operand) {
    const Variable& variable = function_.variables[operand.variable];
    if (variable.isStackArray) {
      diagnostics_.error(operand.span, inQuotes(variable.name) + " is a stack array",
                         "only load, store and len can use it");
    }
    return !variable.isStackArray && variable.type != Type::None;
  }

  Function& function_;
  const Tree& tree_;
  std::string_view text_;
  Diagnostics& diagnostics_;
  std::vector<Mismatch> mismatches_;
};

}  // namespace

void checkTypes(Function& function, const Tree& tree, Diagnostics& diagnostics) {
  TypeChecker(function, tree, diagnostics).run();
}

void checkAllTypesKnown(const Function& function, std::string_view text, Diagnostics& diagnostics) {
  for (const Statement& statement : function.statements) {
    if (statement.result.exists() && function.typeOf(statement.result) == Type::None)
      return demandStatedType(statement, text, diagnostics);
  }
}

}  // namespace spillway::sir
