#include "core/program/function_builder.h"

#include <utility>

#include "core/base/check.h"
#include "core/program/flow.h"
#include "core/program/function_limits.h"

namespace spillway::program {
namespace {

constexpr uint32_t kNotPlaced = UINT32_MAX;
constexpr VariableId kNoResult = kNo<VariableId>;

Value typeOperand(Type type) { return Value(Operand{.is = Operand::Is::Type, .type = type}); }

}  // namespace

FunctionBuilder::FunctionBuilder(Draft& draft, FunctionId id, const Options& options, Problems& problems)
    : draft_(draft), id_(id), options_(options), problems_(problems), position_(function().position) {
  require(function().statements.empty(), "a function is defined twice");
}

void FunctionBuilder::openScope() { scope_ = function().outerScopes.add(scope_); }

void FunctionBuilder::closeScope() {
  require(scope_ != ScopeId{0}, "no scope is open");
  scope_ = function().outerScopes[scope_];
}

VariableId FunctionBuilder::variable(std::string name, Type type, SourceTypeId sourceType) {
  return function().variables.add(
      {.name = std::move(name), .type = type, .sourceType = sourceType, .scope = scope_, .position = position_});
}

VariableId FunctionBuilder::shadow(std::string name, Type type, SourceTypeId sourceType) {
  const VariableId id = variable(std::move(name), type, sourceType);
  function().variables[id].isShadow = true;
  return id;
}

VariableId FunctionBuilder::stackArray(std::string name, Type element, uint32_t length, SourceTypeId sourceType,
                                       SlotOptions options) {
  const VariableId id = variable(std::move(name), element, sourceType);
  function().variables[id].isStackArray = true;
  function().variables[id].length = length;
  function().variables[id].slot = options;
  return id;
}

VariableId FunctionBuilder::aggregateParameter(std::string name, AggregateId aggregate, SourceTypeId sourceType) {
  const Aggregate& passed = draft_.aggregates[aggregate];
  const VariableId id =
      stackArray(std::move(name), Type::I8, passed.size, sourceType, {static_cast<uint16_t>(passed.alignment)});
  function().variables[id].aggregate = aggregate;
  return id;
}

void FunctionBuilder::takes(List<VariableId> parameters) { function().parameters = addParameters(parameters); }

void FunctionBuilder::request(VariableId variable, Reg reg) {
  require(std::exchange(function().variables[variable].requested, reg) == Reg::None, "a variable asks twice");
  function().requests.push_back({variable, position_});
}

Value FunctionBuilder::literal(Type type, uint64_t bits) const {
  require(!isWide(type), "a wide literal needs all of its bits");
  return Value(Operand{.type = type, .bits = type == Type::None ? 0 : zeroExtend(bits, widthOf(type))});
}

Value FunctionBuilder::literal(Type type, const WideBits& bits) {
  if (!isWide(type)) return literal(type, bits[0]);
  WideLiterals& pool = function().wideLiterals;
  pool.push_back(cutTo(type, bits));
  return Value(Operand{.type = type, .bits = pool.size() - 1});
}

Value FunctionBuilder::text(std::string characters) {
  std::vector<std::string>& pool = function().strings;
  pool.push_back(std::move(characters));
  return Value(Operand{.is = Operand::Is::String, .bits = pool.size() - 1});
}

Value FunctionBuilder::symbol(Symbol named) {
  return Value(Operand{.is = Operand::Is::Symbol, .type = Type::Ptr, .bits = named.bits()});
}

LabelId FunctionBuilder::label(std::string name) {
  return function().labels.add({std::move(name), position_, kNotPlaced});
}

void FunctionBuilder::place(LabelId label, List<VariableId> parameters) {
  Label& placed = function().labels[label];
  require(placed.statement == kNotPlaced, "a label is placed twice");
  placed.position = position_;
  placed.statement = static_cast<uint32_t>(function().statements.size());
  placed.parameters = addParameters(parameters);
  function().labelsInOrder.push_back(label);
}

void FunctionBuilder::assign(VariableId result, Op op, List<Value> operands) {
  Statement& statement = append(op, result, operands);
  if (op == Op::Addr && !operands.empty() && operands[0].operand.isVariable())
    function().variables[operands[0].operand.variable].isAddressTaken = true;
  if (operands.empty() || (!isArithmetic(op) && op != Op::Copy)) return;
  statement.computesVectors =
      isVectorOrMask(function().typeOf(statement.result)) || isVectorOrMask(function().operandsOf(statement)[0].type);
}

void FunctionBuilder::perform(Op op, List<Value> operands) { append(op, kNoResult, operands); }

void FunctionBuilder::newObject(VariableId result, Type type) { append(Op::New, result, {typeOperand(type)}); }

void FunctionBuilder::newArray(VariableId result, Type type, const Value& length) {
  append(Op::New, result, {typeOperand(type), length});
}

void FunctionBuilder::get(VariableId result, const Value& object, uint32_t field) {
  append(Op::Get, result, {object, fieldOf(object, field)});
}

void FunctionBuilder::set(const Value& object, uint32_t field, const Value& value) {
  append(Op::Set, kNoResult, {object, fieldOf(object, field), value});
}

void FunctionBuilder::call(VariableId result, FunctionId callee, List<Value> arguments, LabelId handler) {
  const Goto target = {handler};
  append(Op::Call, result, arguments, std::span(&target, handler == kNo<LabelId> ? 0 : 1)).callee = callee;
}

void FunctionBuilder::callAt(VariableId result, PrototypeId prototype, List<Value> operands, LabelId handler) {
  const Goto target = {handler};
  append(Op::CallAt, result, operands, std::span(&target, handler == kNo<LabelId> ? 0 : 1)).prototype = prototype;
}

void FunctionBuilder::tail(PrototypeId prototype, List<Value> operands) {
  append(Op::Tail, kNoResult, operands).prototype = prototype;
}

void FunctionBuilder::takeAggregate(PrototypeId prototype, const Value& list, const Value& destination) {
  append(Op::VaArg, kNoResult, {list, destination}).prototype = prototype;
}

void FunctionBuilder::jump(const Goto& target) { append(Op::Jump, kNoResult, {}, {target}); }

void FunctionBuilder::branch(const Value& condition, const Goto& ifNotZero, const Goto& ifZero) {
  append(Op::Br, kNoResult, {condition}, {ifNotZero, ifZero});
}

void FunctionBuilder::guard(const Value& condition, const Goto& ifZero) {
  append(Op::Guard, kNoResult, {condition}, {ifZero});
}

void FunctionBuilder::switchOn(const Value& number, LabelId otherwise, List<LabelId> cases, List<Value> keys) {
  std::vector<Goto> targets = {{otherwise}};
  for (const LabelId each : cases) targets.push_back({each});
  std::vector<Value> operands = {number};
  operands.insert(operands.end(), keys.begin(), keys.end());
  append(Op::Switch, kNoResult, operands, targets);
}

void FunctionBuilder::reserve(size_t variables, size_t statements, size_t operands) {
  function().variables.reserve(variables);
  function().statements.reserve(statements);
  function().operandPool.reserve(operands);
}

void FunctionBuilder::end() {
  perform(Op::Ret);
  Function& whole = function();
  trim(whole.statements);
  trim(whole.operandPool);
  trim(whole.targetPool);
  whole.labels.trim();
  checkProcessorLevel(whole, draft_, options_.cpu, problems_);
  if (checkLimits(whole, problems_) && checkLabelsArePlaced()) checkFlow(whole, draft_, problems_);
}

void FunctionBuilder::endAsAssembly(MachineCode code) {
  checkProcessorLevel(function(), draft_, options_.cpu, problems_);
  function().inlining = Inlining::Never;
  function().machineCode = std::make_shared<const MachineCode>(std::move(code));
}

void FunctionBuilder::abandon() { checkProcessorLevel(function(), draft_, options_.cpu, problems_); }

Statement& FunctionBuilder::append(Op op, VariableId result, List<Value> operands, List<Goto> targets) {
  Function& whole = function();
  const size_t firstTarget = whole.targetPool.size();
  const Slice own = addOperands(operands);
  for (const Goto& target : targets) whole.targetPool.push_back({target.label, addOperands(target.arguments)});
  return whole.statements.emplace_back(Statement{.op = op,
                                                 .result = {result},
                                                 .operands = own,
                                                 .targets = Slice::since(firstTarget, whole.targetPool),
                                                 .position = position_,
                                                 .scope = scope_});
}

Slice FunctionBuilder::addOperands(List<Value> values) {
  Function& whole = function();
  const size_t first = whole.operandPool.size();
  for (const Value& value : values) {
    Operand& operand = whole.operandPool.emplace_back(value.operand);
    if (operand.isVariable()) operand.type = whole.variables[operand.variable].type;
  }
  return Slice::since(first, whole.operandPool);
}

Slice FunctionBuilder::addParameters(List<VariableId> variables) {
  std::vector<Assignee>& pool = function().parameterPool;
  const size_t first = pool.size();
  for (const VariableId each : variables) pool.push_back({each});
  return Slice::since(first, pool);
}

// One that does not exist has no type, which the rules for types refuse.
Value FunctionBuilder::fieldOf(const Value& object, uint32_t number) const {
  const Operand& holder = object.operand;
  const Type type = holder.isVariable() ? function().variables[holder.variable].type : holder.type;
  if (!isClass(type) || number >= draft_.classOf(type).fields.size()) return Value(Operand{.is = Operand::Is::Field});
  const Field& field = draft_.classOf(type).fields[number];
  return Value(Operand{.is = Operand::Is::Field, .type = field.type, .bits = field.offset});
}

bool FunctionBuilder::checkLabelsArePlaced() {
  for (const Label& each : function().labels) {
    if (each.statement == kNotPlaced) problems_.error({each.position}, "no label is called " + inQuotes(each.name));
  }
  return function().labelsInOrder.size() == function().labels.size();
}

}  // namespace spillway::program
