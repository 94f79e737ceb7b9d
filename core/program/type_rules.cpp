#include "core/program/type_rules.h"

#include <algorithm>
#include <initializer_list>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>

namespace spillway::program {
namespace {

constexpr Type kNothing = Type::None;

/// Whether one statement has the operands, the result and the labels that its operation needs.
class StatementRules {
 public:
  StatementRules(const Statement& statement, const Function& function, const Draft& draft)
      : statement_(statement), function_(function), draft_(draft), operands_(function.operandsOf(statement)) {}

  bool hold() const {
    const Op op = statement_.op;
    if (op != Op::Copy && op != Op::CallAt && !hasName(op)) return false;
    if (statement_.result.exists() && function_.variables[statement_.result.variable].isStackArray)
      return op == Op::Slot && makesSlot();
    return infoOf(op).signature == Signature::Special ? holdForSpecial() : holdForArithmetic();
  }

  /// A value's type. Whatever else may be an operand has none.
  static Type typeOf(const Operand& operand, const Function& function) {
    if (operand.isVariable()) return function.isStackArray(operand) ? kNothing : operand.type;
    const bool forgesReference = isReference(operand.type) && operand.bits != 0;
    return operand.isLiteral() && !forgesReference ? operand.type : kNothing;
  }

  static bool fit(std::span<const Operand> arguments, const Function& caller, std::span<const Assignee> parameters,
                  const Function& callee) {
    return std::equal(arguments.begin(), arguments.end(), parameters.begin(), parameters.end(),
                      [&](const Operand& argument, const Assignee& parameter) {
                        return typeOf(argument, caller) == callee.typeOf(parameter);
                      });
  }

 private:
  bool holdForArithmetic() const {
    const Op op = statement_.op;
    const Signature signature = infoOf(op).signature;
    const Type type = at(signature == Signature::Select ? 1 : 0);
    if (type == kNothing || result() == kNothing) return false;
    if (signature == Signature::Conversion) return is(result(), {type}) && converts(op, type, result());
    if (!worksOn(op, type)) return false;
    switch (signature) {
      case Signature::Unary:
        return is(type, {type});
      case Signature::Ternary:
        return is(type, {type, type, type});
      case Signature::Overflow:
        return is(Type::I32, {type, type});
      case Signature::Shift:
        return is(type, {type, integerAt(1)});
      case Signature::Comparison:
        return isVector(type) ? is(result(), {type, type}) && holdsTruthsOf(result(), type)
                              : is(Type::I32, {type, type});
      case Signature::Select:
        return is(type, {selectsLanesOf(at(0), type) ? at(0) : integerAt(0), type, type});
      default:
        return is(type, {type, type});
    }
  }

  bool holdForSpecial() const {
    const Type first = at(0);
    const Type lane = laneTypeOf(first);
    const uint32_t labels = statement_.targets.count;
    switch (statement_.op) {
      case Op::Splat:
        return isVector(result()) && is(result(), {laneTypeOf(result())});
      case Op::Sum:
      case Op::Signs:
      case Op::LowHalf:
      case Op::HighHalf:
        return result() != kNothing && is(resultOfVectorOp(statement_.op, first), {first});
      case Op::Concat:
        return result() != kNothing && is(resultOfVectorOp(statement_.op, first), {first, first});
      case Op::Extract:
        return isVector(first) && is(lane, {first, Type::I32}) && namesLanes();
      case Op::Insert:
        return isVector(first) && is(first, {first, Type::I32, lane}) && namesLanes();
      case Op::Shuffle:
        return isVector(first) && is(first, {first, truthVectorOf(first)}) &&
               (operands_[1].isVariable() || namesLanes());
      case Op::Len:
        return element() != kNothing && isAfter(1, Type::I32, {});
      case Op::Load:
        return element() != kNothing && laneTypeOf(result()) == element() && isAfter(1, result(), {Type::I32});
      case Op::Store:
        return laneTypeOf(at(2)) == element() && isAfter(1, kNothing, {Type::I32, at(2)});
      case Op::New:
        return isArray(made()) ? isAfter(1, made(), {Type::I32}) : isClass(made()) && isAfter(1, made(), {});
      case Op::Get:
        return field() != kNothing && isAfter(2, field(), {});
      case Op::Set:
        return isAfter(2, kNothing, {field()});
      case Op::Locked:
        return isReference(first) && is(Type::I32, {first});
      case Op::Lock:
      case Op::Throw:
        return isReference(first) && is(kNothing, {first});
      case Op::Unlock:
      case Op::Collect:
      case Op::Deopt:
      case Op::Trap:
        return is(kNothing, {});
      case Op::Print:
        return result() == kNothing && canBePrinted();
      case Op::Call:
        return statement_.callee != kNo<FunctionId> && suits(draft_.functions[statement_.callee]);
      case Op::CallAt:
      case Op::Tail:
        return statement_.prototype != kNo<PrototypeId> && suits(draft_.prototypes[statement_.prototype]);
      case Op::Jump:
        return labels > 0;
      case Op::Br:
      case Op::Guard:
        return labels > 0 && isInteger(first);
      case Op::Switch:
        return labels > 0 && isInteger(first) && (operands_.size() == 1 || hasKeys());
      case Op::Ret:
        return function_.resultType == kNothing ? is(kNothing, {}) : is(kNothing, {function_.resultType});
      default:
        return holdForMemory();
    }
  }

  bool holdForMemory() const {
    constexpr Type kPtr = Type::Ptr;
    switch (statement_.op) {
      case Op::Addr:
        return isAfter(1, kPtr, {}) && (operands_[0].isSymbol() || function_.isStackArray(operands_[0]));
      case Op::Offset:
        return is(kPtr, {kPtr, integerAt(1)});
      case Op::Read:
        return isRaw(result()) && is(result(), {kPtr});
      case Op::Write:
        return isRaw(at(1)) && is(kNothing, {kPtr, at(1)});
      case Op::CopyBytes:
        return is(kNothing, {kPtr, kPtr, integerAt(2)});
      case Op::Fill:
        return is(kNothing, {kPtr, Type::I8, integerAt(2)});
      case Op::Release:
        return isAfter(1, kNothing, {}) && function_.isStackArray(operands_[0]);
      case Op::LeaveUnset:
        return isRaw(result()) && operands_.empty();
      case Op::VaStart:
        return function_.isVariadic && is(kNothing, {kPtr});
      case Op::VaArg:
        if (statement_.prototype == kNo<PrototypeId>) return isPromoted(result()) && is(result(), {kPtr});
        return draft_.prototypes[statement_.prototype].result.isAggregate() && is(kNothing, {kPtr, kPtr});
      default:
        return false;
    }
  }

  bool makesSlot() const {
    const Variable& slot = function_.variables[statement_.result.variable];
    if (slot.aggregate != kNo<AggregateId>) return false;
    return slot.slot.hasRunTimeLength ? operands_.size() == 1 && isInteger(at(0)) : operands_.empty();
  }

  bool hasKeys() const {
    std::vector<uint64_t> keys;
    for (const Operand& key : operands_.subspan(1)) {
      if (key.isLiteral() && key.type == at(0)) keys.push_back(key.bits);
    }
    std::sort(keys.begin(), keys.end());
    return operands_.size() == statement_.targets.count && keys.size() == operands_.size() - 1 &&
           std::adjacent_find(keys.begin(), keys.end()) == keys.end();
  }

  bool is(Type given, std::initializer_list<Type> taken) const { return isAfter(0, given, taken); }

  /// The same, but for some first operands that are no values.
  bool isAfter(size_t skipped, Type given, std::initializer_list<Type> taken) const {
    if (result() != given || operands_.size() != skipped + taken.size()) return false;
    const Operand* operand = operands_.data() + skipped;
    for (const Type type : taken) {
      if (type == kNothing || typeOf(*operand++, function_) != type) return false;
    }
    return true;
  }

  Type at(size_t index) const { return index < operands_.size() ? typeOf(operands_[index], function_) : kNothing; }
  Type integerAt(size_t index) const { return isInteger(at(index)) ? at(index) : kNothing; }
  Type result() const { return statement_.result.exists() ? function_.typeOf(statement_.result) : kNothing; }
  Type made() const { return markedAt(0, Operand::Is::Type); }
  Type field() const { return isClass(at(0)) ? markedAt(1, Operand::Is::Field) : kNothing; }

  Type markedAt(size_t index, Operand::Is mark) const {
    return index < operands_.size() && operands_[index].is == mark ? operands_[index].type : kNothing;
  }

  Type element() const {
    if (!operands_.empty() && function_.isStackArray(operands_[0])) return operands_[0].type;
    return isArray(at(0)) ? elementOf(at(0)) : kNothing;
  }

  bool namesLanes() const {
    const Operand& numbers = operands_[1];
    if (!numbers.isLiteral()) return false;
    const WideBits bits = numbers.literalIn(function_.wideLiterals);
    for (size_t i = 0; i < laneCountOf(numbers.type); ++i) {
      if (laneAt(bits, laneTypeOf(numbers.type), i) >= laneCountOf(at(0))) return false;
    }
    return true;
  }

  bool canBePrinted() const {
    return std::all_of(operands_.begin(), operands_.end(), [&](const Operand& item) {
      return item.is == Operand::Is::String || isScalar(typeOf(item, function_));
    });
  }

  bool suits(const Function& callee) const {
    return callee.isPlain() && (result() == kNothing || result() == callee.resultType) &&
           fit(operands_, function_, callee.ownParameters(), callee);
  }

  // Whether the callee really has the prototype is for the interpreter to find, as it is in C.
  bool suits(const Prototype& prototype) const {
    const bool hasDestination = statement_.op == Op::CallAt && prototype.result.isAggregate();
    if (operands_.size() != 1 + prototype.argumentCount() + (hasDestination ? 1 : 0)) return false;
    if (!operands_[0].isSymbol() && !isPointer(at(0))) return false;
    for (size_t i = 0; i < prototype.argumentCount(); ++i) {
      const Type type = prototype.argument(i).type;
      if (type == kNothing || at(1 + i) != type) return false;
      if (i >= prototype.parameters.size() && !(prototype.isVariadic && isPromoted(type))) return false;
    }
    if (statement_.op == Op::Tail) return givesOwnResult(prototype.result);
    if (hasDestination) return result() == kNothing && isPointer(at(operands_.size() - 1));
    return result() == kNothing || result() == prototype.result.type;
  }

  bool givesOwnResult(const PassedType& given) const {
    return given == PassedType{function_.resultType, function_.resultAggregate};
  }

  const Statement& statement_;
  const Function& function_;
  const Draft& draft_;
  std::span<const Operand> operands_;
};

class FunctionRules {
 public:
  FunctionRules(const Function& function, const Draft& draft, Problems& problems)
      : function_(function), draft_(draft), problems_(problems) {}

  void check() {
    for (const Variable& variable : function_.variables) checkVariable(variable);
    for (const Assignee& parameter : function_.ownParameters()) checkParameter(parameter, true);
    for (const Label& label : function_.labels) {
      for (const Assignee& parameter : function_.parametersOf(label)) checkParameter(parameter, false);
    }
    std::set<VariableId> madeSlots;
    for (const Statement& statement : std::span(function_.statements).first(function_.statements.size() - 1)) {
      if (!StatementRules(statement, function_, draft_).hold()) reject(statement);
      for (const Target& target : function_.targetsOf(statement)) checkTarget(statement, target);
      if (statement.op == Op::Slot && statement.result.exists() && !madeSlots.insert(statement.result.variable).second)
        reject(function_.variables[statement.result.variable], "is a stack array, so only one statement may make it");
    }
  }

 private:
  void checkParameter(const Assignee& parameter, bool mayBeAggregate) {
    const Variable& variable = function_.variables[parameter.variable];
    if (variable.isStackArray && !(mayBeAggregate && variable.aggregate != kNo<AggregateId>))
      reject(variable, "is a stack array, so it cannot be a parameter");
  }

  void checkVariable(const Variable& variable) {
    if (variable.type == Type::None || variable.type == Type::Object) return reject(variable, "has no type");
    if (variable.isStackArray && (!isScalarOrPointer(variable.type) || variable.length > INT32_MAX))
      return reject(variable, fmt::format("is a stack array, which holds at most {} scalars", INT32_MAX));
    if (!isAlignment(variable.alignment())) return reject(variable, "has an alignment that no slot can have");
    if (variable.sourceType == kNo<SourceTypeId> || variable.slot.hasRunTimeLength) return;
    const SourceType& stated = draft_.sourceTypes[variable.sourceType];
    const uint64_t size = uint64_t{sizeOf(variable.type)} * (variable.isStackArray ? variable.length : 1);
    if (stated.size > size)
      reject(variable,
             fmt::format("has {}, but its type {} needs {}", counted(size, "byte"), stated.name, stated.size));
  }

  void checkTarget(const Statement& statement, const Target& target) {
    const Label& label = function_.labels[target.label];
    const std::span<const Assignee> parameters = function_.parametersOf(label);
    if (isCall(statement.op)) {
      if (parameters.size() == 1 && isReference(function_.typeOf(parameters[0]))) return;
      problems_.error({statement.position},
                      inQuotes(label.name) + " must have one parameter, of the class that it catches");
    } else if (!StatementRules::fit(function_.argumentsOf(target), function_, parameters, function_)) {
      problems_.error({statement.position},
                      fmt::format("{} cannot take {}", inQuotes(label.name), written(function_.argumentsOf(target))));
    }
  }

  void reject(const Variable& variable, std::string_view complaint) {
    const std::string name = variable.name.empty() ? "a temporary" : inQuotes(variable.name);
    problems_.error({variable.position}, fmt::format("{} {}", name, complaint));
  }

  void reject(const Statement& statement) {
    const bool callsOne = statement.op == Op::Call && statement.callee != kNo<FunctionId>;
    const std::string name = inQuotes(callsOne ? draft_.functions[statement.callee].name : nameOf(statement.op));
    const std::string result = statement.result.exists() ? " and give " + written(statement.result.variable) : "";
    problems_.error({statement.position},
                    fmt::format("{} cannot take {}{}", name, written(function_.operandsOf(statement)), result));
  }

  std::string written(VariableId id) const {
    const Variable& variable = function_.variables[id];
    return variable.isStackArray ? "a stack array" : draft_.nameOf(variable.type);
  }

  std::string written(std::span<const Operand> operands) const {
    std::vector<std::string> types;
    for (const Operand& operand : operands) {
      if (operand.is == Operand::Is::String) {
        types.emplace_back("a string");
      } else {
        types.push_back(operand.isVariable() ? written(operand.variable) : draft_.nameOf(operand.type));
      }
    }
    return fmt::format("({})", fmt::join(types, ", "));
  }

  const Function& function_;
  const Draft& draft_;
  Problems& problems_;
};

}  // namespace

void checkTypeRules(const Function& function, const Draft& draft, Problems& problems) {
  FunctionRules(function, draft, problems).check();
}

}  // namespace spillway::program
