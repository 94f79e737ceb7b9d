#include "core/front/sir/function_translator.h"

#include <array>
#include <string>
#include <utility>
#include <vector>

namespace spillway::sir {
namespace {

using program::Value;

class Translator {
 public:
  Translator(const Function& function, program::FunctionBuilder code, ItemTranslator& items)
      : function_(function), code_(code), items_(items) {}

  void translate() {
    code_.reserve(function_.variables.size(), function_.statements.size(), function_.operandPool.size());
    declareVariables();
    code_.takes(variablesOf(function_.ownParameters()));
    if (function_.isVariadic) code_.takesMore();
    code_.gives(placed(function_.resultAggregate));
    // What the builder would say of the remains only follows from what is said already.
    if (function_.hasBrokenLines || !function_.definesAllLabels()) return code_.abandon();
    for (const RegisterRequest& request : function_.requests) {
      code_.at(items_.at(request.span, request.line))
          .request(variables_[request.variable], function_.variables[request.variable].requested);
    }
    labels_.reserve(function_.labels.size());
    for (const Label& label : function_.labels) labels_.add(code_.label(std::string(label.name)));
    addBody();
  }

 private:
  // A name that nothing assigns is a literal such as `NaN`, or else an error that is reported already.
  void declareVariables() {
    variables_.reserve(function_.variables.size());
    // A header's names are the first to be mentioned.
    for (const Variable& variable : function_.variables) {
      const bool isParameter = variables_.size() < function_.parameters.count;
      variables_.add(variable.isAssigned ? declare(variable, isParameter) : kNo<VariableId>);
    }
  }

  VariableId declare(const Variable& variable, bool isParameter) {
    code_.at(items_.at(variable.firstMention, variable.line));
    std::string name(variable.name);
    if (!variable.isStackArray) return code_.variable(std::move(name), placed(variable.type));
    const auto sourceType = variable.holdsStructs() ? items_.sourceTypeOf(variable.shape) : kNo<program::SourceTypeId>;
    if (isParameter && variable.aggregate != kNo<AggregateId>)
      return code_.aggregateParameter(std::move(name), placed(variable.aggregate), sourceType);
    return code_.stackArray(std::move(name), placed(variable.type), variable.length, sourceType, variable.slot);
  }

  void addBody() {
    auto next = function_.labelsInOrder.begin();
    for (uint32_t index = 0; index < function_.statements.size(); ++index) {
      for (; next != function_.labelsInOrder.end() && function_.labels[*next].statement == index; ++next) {
        const Label& label = function_.labels[*next];
        code_.at(items_.at(label.span, label.line)).place(labels_[*next], variablesOf(function_.parametersOf(label)));
      }
      const Statement& statement = function_.statements[index];
      line_ = statement.line;
      position_ = items_.at(statement.span, line_);
      code_.at(position_);
      index + 1 < function_.statements.size() ? add(statement) : code_.end();
    }
  }

  void add(const Statement& statement) {
    const std::span<const Operand> written = function_.operandsOf(statement);
    if (statement.op == Op::Print) return addPrint(written);
    if (isCall(statement.op) && !isPlainCall(statement)) return addGeneralCall(statement);
    const std::span<const Value> operands = valuesOf(written, operands_, namesSlot(statement.op));
    const std::span<const Target> targets = function_.targetsOf(statement);
    const VariableId result = statement.result.exists() ? variables_[statement.result.variable] : kNo<VariableId>;
    switch (statement.op) {
      case Op::New:
        return operands.size() > 1 ? code_.newArray(result, placed(written[0].type), operands[1])
                                   : code_.newObject(result, placed(written[0].type));
      case Op::Get:
        return code_.get(result, operands[0], static_cast<uint32_t>(written[1].bits));
      case Op::Set:
        return code_.set(operands[0], static_cast<uint32_t>(written[1].bits), operands[2]);
      case Op::Call:
        return code_.call(result, statement.callee == nullptr ? kNo<FunctionId> : statement.callee->symbol->function(),
                          operands, handlerOf(statement));
      case Op::Read:
      case Op::Write:
        code_.assign(result, statement.op, operands);
        if (statement.isVolatile) code_.makeVolatile();
        return;
      case Op::VaArg:
        if (!statement.hasDestination) return code_.assign(result, statement.op, operands);
        return code_.takeAggregate(addPrototype({.result = passedTypeOf(written[1])}), operands[0], operands[1]);
      case Op::Jump:
        return code_.jump(goTo(targets, 0));
      case Op::Br:
        return addBranch(operands[0], targets);
      case Op::Guard:
        return code_.guard(operands[0], goTo(targets, 0));
      case Op::Switch:
        return addSwitch(operands, targets);
      default:
        return statement.result.exists() ? code_.assign(result, statement.op, operands)
                                         : code_.perform(statement.op, operands);
    }
  }

  template <class Ours>
  Ours placed(const Ours& ours) const {
    return items_.placement().placed(ours);
  }

  PrototypeId addPrototype(const Prototype& prototype) { return items_.builder().addPrototype(placed(prototype)); }

  static bool namesSlot(Op op) {
    return op == Op::Addr || op == Op::Release || op == Op::Load || op == Op::Store || op == Op::Len;
  }

  program::LabelId handlerOf(const Statement& call) const {
    return call.targets.count == 0 ? kNo<program::LabelId> : labels_[function_.targetsOf(call)[0].label];
  }

  void addGeneralCall(const Statement& call) {
    const std::span<const Operand> written = function_.operandsOf(call);
    Prototype prototype = prototypeOf(call);
    std::vector<Value> operands;
    if (!call.isIndirect)
      operands.push_back(program::FunctionBuilder::symbol(call.callee == nullptr ? Symbol() : *call.callee->symbol));
    if (call.isIndirect) operands.push_back(valueOf(written[0]));
    for (const Operand& argument : call.arguments().of(function_.operandPool)) {
      const bool isExtra = operands.size() > prototype.parameters.size();
      PassedType& passed = isExtra ? prototype.extras.emplace_back() : prototype.parameters[operands.size() - 1];
      // The convention does not ask for it, but Clang's code relies on it.
      const bool isWidened = call.callee != nullptr && call.callee->isAssembly && isInteger(passed.type);
      operands.push_back(isExtra || isWidened ? promote(argument, passed) : valueOf(argument));
    }
    const PrototypeId id = addPrototype(prototype);
    if (call.op == Op::Tail) return code_.tail(id, operands);
    VariableId result = call.result.exists() ? variables_[call.result.variable] : kNo<VariableId>;
    if (call.hasDestination) {
      operands.push_back(valueOf(written.back()));
    } else if (prototype.result.isAggregate()) {
      operands.push_back(makeRoomFor(prototype.result.aggregate, std::exchange(result, kNo<VariableId>)));
    }
    code_.callAt(result, id, operands, handlerOf(call));
  }

  /// Without the extras.
  Prototype prototypeOf(const Statement& call) const {
    if (call.callee != nullptr) return call.callee->prototype;
    Prototype prototype = {.isVariadic = call.fixedCount != Statement::kNotVariadic};
    const std::span<const Operand> arguments = call.arguments().of(function_.operandPool);
    for (const Operand& argument : prototype.isVariadic ? arguments.first(call.fixedCount) : arguments)
      prototype.parameters.push_back(passedTypeOf(argument));
    if (call.op == Op::Tail) prototype.result = {function_.resultType, function_.resultAggregate};
    if (call.result.exists()) prototype.result = function_.variables[call.result.variable].asPassed();
    if (call.hasDestination) prototype.result = passedTypeOf(function_.operandsOf(call).back());
    return prototype;
  }

  PassedType passedTypeOf(const Operand& operand) const {
    return operand.isVariable() ? function_.variables[operand.variable].asPassed() : PassedType{operand.type};
  }

  /// Widens an argument for a `...`, as C does.
  Value promote(const Operand& argument, PassedType& passed) {
    passed = passedTypeOf(argument);
    if (!isScalar(passed.type) || isPromoted(passed.type)) return valueOf(argument);
    const bool isSingle = isFloat(passed.type);
    passed.type = isSingle ? Type::F64 : Type::I32;
    return computeAside(argument.span, isSingle ? Op::Fconv : Op::Sext, passed.type, valueOf(argument));
  }

  /// Gives the address of the slot for a result, which is a nameless one if the result is dropped.
  Value makeRoomFor(AggregateId aggregate, VariableId slot) {
    const Shape& shape = items_.shapes()[aggregate];
    if (slot == kNo<VariableId>) {
      slot = code_.stackArray("", Type::I8, static_cast<uint32_t>(shape.size), kNo<program::SourceTypeId>,
                              {.alignment = static_cast<uint16_t>(shape.alignment), .startsUnset = true});
    }
    const VariableId address = code_.variable("", Type::Ptr);
    code_.assign(slot, Op::Slot);
    code_.assign(address, Op::Addr, {slot});
    return address;
  }

  /// For a step that the text only implies. It has the position of the operand that needs it.
  Value computeAside(Span place, Op op, Type type, const Value& operand) {
    const VariableId temporary = code_.at(items_.at(place, line_)).variable("", type);
    code_.assign(temporary, op, {operand});
    code_.at(position_);
    return temporary;
  }

  // Wide literals take their places in the order of the calls, which C++ leaves open among one call's arguments.
  void addBranch(const Value& condition, std::span<const Target> targets) {
    const program::Goto ifNotZero = goTo(targets, 0);
    code_.branch(condition, ifNotZero, goTo(targets, 1));
  }

  void addSwitch(std::span<const Value> operands, std::span<const Target> targets) {
    std::vector<program::LabelId> cases;
    for (const Target& target : targets.subspan(1)) cases.push_back(labels_[target.label]);
    code_.switchOn(operands[0], labels_[targets[0].label], cases, operands.subspan(1));
  }

  program::Goto goTo(std::span<const Target> targets, size_t which) {
    return {labels_[targets[which].label], valuesOf(function_.argumentsOf(targets[which]), arguments_[which])};
  }

  std::span<const Value> valuesOf(std::span<const Operand> operands, std::vector<Value>& room,
                                  bool firstIsName = false) {
    room.clear();
    for (const Operand& operand : operands)
      room.push_back(firstIsName && room.empty() ? nameIn(operand) : valueOf(operand));
    return room;
  }

  /// A string and a struct's slot stand for their addresses.
  Value valueOf(const Operand& operand) {
    const bool isPlace = operand.is == Operand::Is::String ||
                         (operand.isVariable() && function_.variables[operand.variable].holdsStructs());
    return isPlace ? computeAside(operand.span, Op::Addr, Type::Ptr, nameIn(operand)) : nameIn(operand);
  }

  Value nameIn(const Operand& operand) {
    if (operand.isVariable() && variables_[operand.variable] != kNo<VariableId>) return variables_[operand.variable];
    if (operand.is == Operand::Is::String)
      return program::FunctionBuilder::symbol(items_.addString(textOf(operand), items_.at(operand.span, line_)));
    if (operand.is == Operand::Is::Symbol) return program::FunctionBuilder::symbol(Symbol::fromBits(operand.bits));
    if (!operand.isLiteral()) return code_.literal(Type::None, 0);
    return isWide(operand.type) ? code_.literal(operand.type, function_.bitsOf(operand))
                                : code_.literal(placed(operand.type), operand.bits);
  }

  const std::string& textOf(const Operand& string) const { return function_.strings[static_cast<size_t>(string.bits)]; }

  void addPrint(std::span<const Operand> items) {
    operands_.clear();
    for (const Operand& item : items)
      operands_.push_back(item.is == Operand::Is::String ? code_.text(textOf(item)) : valueOf(item));
    code_.perform(Op::Print, operands_);
  }

  std::span<const VariableId> variablesOf(std::span<const Assignee> parameters) {
    parameters_.clear();
    for (const Assignee& parameter : parameters) parameters_.push_back(variables_[parameter.variable]);
    return parameters_;
  }

  const Function& function_;
  program::FunctionBuilder code_;
  ItemTranslator& items_;
  LineStart line_;
  PositionId position_{};                    // of the statement that is being translated
  IdMap<VariableId, VariableId> variables_;  // the program's for the tree's
  IdMap<LabelId, program::LabelId> labels_;

  // Room for the lists of one call.
  std::vector<Value> operands_;
  std::array<std::vector<Value>, 2> arguments_;
  std::vector<VariableId> parameters_;
};

}  // namespace

void translateFunction(const Function& function, program::FunctionBuilder code, ItemTranslator& items) {
  Translator(function, code, items).translate();
}

}  // namespace spillway::sir
