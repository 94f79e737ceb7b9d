#include "core/ssa/statement_translator.h"

#include <algorithm>

#include "core/program/live_variables.h"
#include "core/ssa/compiled_region.h"
#include "core/ssa/raw_slots.h"
#include "core/ssa/vectors.h"

namespace spillway::ssa {

using program::Statement;

StatementTranslator::StatementTranslator(const program::Program& program, const Options& options, FunctionId id,
                                         const InlinedCallees& inlined, Function& function)
    : current(program.functions[id].variables.size(), kNo<ValueId>),
      trail(program.functions[id], function),
      program_(program),
      options_(options),
      id_(id),
      source_(program.functions[id]),
      function_(function) {
  findRecordedVariables(inlined);
}

void StatementTranslator::findRecordedVariables(const InlinedCallees& inlined) {
  const bool recordsAll = recordsAllVariables(source_, program_, options_);
  const auto records = [&](const Statement& statement) {
    const bool mayBeInlined =
        isCall(statement.op) && program_.affordsWholeFrames && inlined && inlined(statement.callee);
    return isSafepoint(statement.op) && (recordsAll || mayResumeAt(statement) || mayBeInlined);
  };
  std::optional<program::LiveVariables> live;
  const std::vector<VariableId> pinned = pinnedSlotsOf(source_);
  for (const program::Block& block : source_.flow.blocks) {
    for (uint32_t bci = block.statements.end(); block.isReachable && bci-- > block.statements.first;) {
      if (!records(source_.statements[bci])) continue;
      if (!live) live.emplace(source_);
      live->moveTo(bci);
      recorded_.emplace(bci, withPinnedSlots(live->all(), pinned));
    }
  }
}

void StatementTranslator::beginFunction() {
  line_ = program_.lineOf(source_.position);
  trail.enter();
}

void StatementTranslator::beginLabel(BlockId block, const program::Label& label) {
  block_ = block;
  line_ = program_.lineOf(label.position);
  trail.passLabel(block, label);
}

void StatementTranslator::beginStatement(const Statement& statement) {
  line_ = program_.lineOf(statement.position);
  trail.run(block_, statement, current);
}

void StatementTranslator::translate(const Statement& statement) {
  const Operands operands = source_.operandsOf(statement);
  const VariableId result = statement.result.variable;
  if (statement.computesVectors) return translateVector(statement, operands);
  switch (statement.op) {
    case Op::Slot:
      makeSlot(result, operands);
      return;
    case Op::Addr:
    case Op::Offset:
    case Op::Read:
    case Op::Write:
    case Op::CopyBytes:
    case Op::Fill:
    case Op::Release:
      return translateRaw(statement, operands);
    case Op::Print:
      return translatePrint(operands);
    case Op::Copy:
      return copy(result, read(operands[0]));
    case Op::Len:
    case Op::Load:
    case Op::Store:
      return translateArrayAccess(statement, operands);
    case Op::Get:
    case Op::Set:
      return translateFieldAccess(statement, operands);
    case Op::New:
      return translateNew(statement, operands);
    case Op::Lock:
    case Op::Unlock:
    case Op::Locked:
      return translateLocking(statement, operands);
    case Op::Guard:
      return translateGuard(statement, operands);
    case Op::Deopt:
    case Op::Throw:
      append(Op::Deoptimise, Type::None, std::array{addState(statement, readAll(operands))});
      return;
    case Op::Call:
      addSafepoint(statement, Op::Call, operands, indexOf(statement.callee));
      return;
    case Op::CallAt:
      addSafepoint(statement, Op::CallAt, operands, indexOf(statement.prototype));
      return;
    case Op::VaArg:
      compute(statement, Op::VaArg, readAll(operands), statement.result.exists() ? 0 : indexOf(statement.prototype));
      return;
    case Op::Collect:
      addSafepoint(statement, Op::Collect, {});
      return;
    default:
      compute(statement, statement.op, readAll(operands));
  }
}

ValueId StatementTranslator::compute(const Statement& statement, Op op, std::span<const ValueId> operands,
                                     uint32_t detail) {
  const program::Assignee& result = statement.result;
  Type type = result.exists() ? source_.typeOf(result) : Type::None;
  if (op == Op::Call) type = program_.functions[statement.callee].resultType;
  if (op == Op::CallAt) type = program_.prototypes[statement.prototype].valueType();
  const ValueId value = append(op, type, operands, result.variable, detail);
  if (result.exists()) write(result.variable, value);
  return value;
}

void StatementTranslator::translateVector(const Statement& statement, Operands operands) {
  const Op op = statement.op;
  const Type type = source_.typeOf(statement.result);
  const auto wordsOfLast = [&] {
    return constantWordsOf(function_, operands.back().literalIn(source_.wideLiterals), type);
  };
  if (op == Op::Copy && operands[0].isVariable()) {
    copy(statement.result.variable, read(operands[0]));
  } else if (op == Op::Copy) {
    compute(statement, Op::Pack, wordsOfLast());
  } else if (op == Op::Shuffle && operands[1].isVariable()) {
    compute(statement, Op::Permute, readAll(operands));
  } else if (op == Op::Shuffle) {
    std::vector<ValueId> inputs = wordsOfLast();
    inputs.insert(inputs.begin(), read(operands[0]));
    compute(statement, op, inputs);
  } else if (isVectorOp(op) || (op == Op::Select && isInteger(operands[0].type))) {
    compute(statement, op, readAll(operands));
  } else {
    compute(statement, Op::Lanewise, readAll(operands), static_cast<uint32_t>(op));
  }
}

// The copy gives the line an instruction and the value its new name, until the optimiser removes it.
void StatementTranslator::copy(VariableId variable, ValueId value) {
  if (isInFrame(variable)) return write(variable, value);
  // The other variable's register may be wanted for its next value while this one still lives.
  const bool stays = asksForRegister(function_.origins[value].variable);
  write(variable, append(Op::Copy, function_.typeOf(value), {&value, 1}, variable, stays ? 1 : 0));
}

bool StatementTranslator::asksForRegister(VariableId variable) const {
  return !source_.requests.empty() && variable != kNo<VariableId> && source_.variables[variable].requested != Reg::None;
}

void StatementTranslator::translatePrint(Operands items) {
  PrintItems shown;
  operands_.clear();
  for (const program::Operand& item : items) {
    const bool isText = item.is == program::Operand::Is::String;
    shown.push_back(isText ? std::optional(source_.strings[item.bits]) : std::nullopt);
    if (!isText) operands_.push_back(read(item));
  }
  append(Op::Print, Type::None, operands_, kNo<VariableId>, static_cast<uint32_t>(function_.prints.size()));
  function_.prints.push_back(std::move(shown));
}

void StatementTranslator::translateArrayAccess(const Statement& statement, Operands operands) {
  const VariableId array = operands[0].variable;
  if (!source_.isStackArray(operands[0])) {
    const Op op = statement.op == Op::Len ? Op::Len : statement.op == Op::Load ? Op::LoadElement : Op::StoreElement;
    const ValueId access = compute(statement, op, readAll(operands));
    function_.values[access].checksNull = true;
    function_.values[access].checksBounds = op != Op::Len;
  } else if (statement.op == Op::Len) {
    copy(statement.result.variable, lengthOfSlot(array));
  } else if (isRawSlot(source_.variables[array])) {
    accessRawSlot(statement, operands);
  } else {
    const ValueId access = compute(statement, statement.op, readAll(operands.subspan(1)), indexOf(array));
    function_.values[access].checksBounds = true;
  }
}

void StatementTranslator::translateFieldAccess(const Statement& statement, Operands operands) {
  operands_ = {read(operands[0])};
  if (statement.op == Op::Set) operands_.push_back(read(operands[2]));
  const ValueId access = compute(statement, statement.op, operands_, static_cast<uint32_t>(operands[1].bits));
  function_.values[access].checksNull = true;
}

void StatementTranslator::translateNew(const Statement& statement, Operands operands) {
  if (operands.size() == 1) {
    addSafepoint(statement, Op::New, {}, program_.classOf(operands[0].type).size);
    return;
  }
  const ValueId array = addSafepoint(statement, Op::NewArray, operands.subspan(1));
  function_.values[array].checksBounds = true;
}

void StatementTranslator::translateLocking(const Statement& statement, Operands operands) {
  if (statement.op == Op::Unlock) {
    append(Op::Unlock, Type::None, {&locks.back(), 1}, kNo<VariableId>, static_cast<uint32_t>(locks.size() - 1));
    locks.pop_back();
    return;
  }
  const ValueId owner = read(operands[0]);
  const bool takes = statement.op == Op::Lock;
  const ValueId access = compute(statement, statement.op, {&owner, 1}, takes ? static_cast<uint32_t>(locks.size()) : 0);
  function_.values[access].checksNull = true;
  if (takes) locks.push_back(owner);
}

// Where a guard has failed, its condition is known to be zero. So the state does not keep it, and a comparison can
// stay in the flags.
void StatementTranslator::translateGuard(const Statement& statement, Operands operands) {
  const ValueId condition = read(operands[0]);
  std::vector<ValueId> stack = {condition};
  for (const program::Operand& argument : source_.argumentsOf(source_.targetsOf(statement)[0]))
    stack.push_back(read(argument));
  const ValueId state = addState(statement, stack);
  if (alwaysDeoptimises(statement, options_)) {
    append(Op::Deoptimise, Type::None, {&state, 1});
    return;
  }
  const ValueId zero = function_.constant(operands[0].type, 0);
  std::replace(function_.operandsOf(state).begin(), function_.operandsOf(state).end(), condition, zero);
  append(Op::Guard, Type::None, std::array{condition, state});
}

ValueId StatementTranslator::addSafepoint(const Statement& statement, Op op, Operands inputs, uint32_t detail) {
  readAll(inputs);
  operands_.push_back(addState(statement, {}));
  return compute(statement, op, operands_, detail);
}

ValueId StatementTranslator::addState(const Statement& statement, std::span<const ValueId> stack) {
  FrameState frame = {.function = id_,
                      .bci = static_cast<uint32_t>(&statement - source_.statements.data()),
                      .catches = source_.caughtBy(statement),
                      .rethrows = statement.op == Op::Throw,
                      .stackSize = static_cast<uint32_t>(stack.size()),
                      .lockCount = static_cast<uint32_t>(locks.size())};
  if (const auto live = recorded_.find(frame.bci); live != recorded_.end()) {
    frame.hasLocals = true;
    frame.locals = addStateVariables(live->second, false);
    frame.inFrame = addStateVariables(live->second, true);
  }
  std::vector<ValueId> values;
  for (const VariableId variable : frame.locals.of(function_.stateVariables)) values.push_back(current[variable]);
  values.insert(values.end(), stack.begin(), stack.end());
  values.insert(values.end(), locks.begin(), locks.end());
  function_.states.push_back(frame);
  return append(Op::State, Type::None, values, kNo<VariableId>, static_cast<uint32_t>(function_.states.size() - 1));
}

Slice StatementTranslator::addStateVariables(std::span<const VariableId> live, bool inFrame) {
  const size_t first = function_.stateVariables.size();
  for (const VariableId variable : live) {
    if (inFrame == isInFrame(variable)) function_.stateVariables.push_back(variable);
  }
  return Slice::since(first, function_.stateVariables);
}

ValueId StatementTranslator::read(const program::Operand& operand) {
  if (operand.isLiteral() && isVectorOrMask(operand.type)) {
    return append(Op::Pack, operand.type,
                  constantWordsOf(function_, operand.literalIn(source_.wideLiterals), operand.type));
  }
  if (operand.isLiteral()) return function_.constant(operand.type, operand.bits);
  if (operand.isSymbol()) return append(Op::Addr, Type::Ptr, {}, kNo<VariableId>, operand.symbol().bits());
  if (!isInFrame(operand.variable)) return current[operand.variable];
  return append(Op::LoadLocal, operand.type, {}, operand.variable, indexOf(operand.variable));
}

std::span<const ValueId> StatementTranslator::readAll(Operands operands) {
  operands_.clear();
  for (const program::Operand& operand : operands) operands_.push_back(read(operand));
  return operands_;
}

void StatementTranslator::write(VariableId variable, ValueId value) {
  // Without a value of its own, the variable might be folded away or share another's.
  if (asksForRegister(variable)) value = append(Op::Copy, function_.typeOf(value), {&value, 1}, variable, 1);
  trail.write(variable, value);
  if (isInFrame(variable)) {
    append(Op::StoreLocal, Type::None, {&value, 1}, variable, indexOf(variable));
  } else {
    current[variable] = value;
  }
}

ValueId StatementTranslator::append(Op op, Type type, std::span<const ValueId> operands, VariableId variable,
                                    uint32_t detail) {
  const ValueId value = function_.add(op, type, operands, originFor(variable), detail);
  if (op == Op::Parameter) function_.origins[value].variable = variable;
  function_.blocks[block_].code.push_back(value);
  return value;
}

}  // namespace spillway::ssa
