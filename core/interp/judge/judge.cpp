#include "core/interp/judge/judge.h"

#include <algorithm>
#include <array>
#include <bit>

#include "core/interp/judge/unset_results.h"
#include "core/meta/object_layout.h"

namespace spillway::interp {
namespace {

/// The one from which all unset bits come, if that is known.
StatementId originOf(const WideBits& unset, std::span<const Shadow> operands) {
  StatementId shared = kNo<StatementId>;
  bool isFirst = true;
  for (const Shadow& operand : operands) {
    if (operand.isSet()) continue;
    const auto covers = [](uint64_t theirs, uint64_t ours) { return (ours & ~theirs) == 0; };
    if (std::equal(operand.unset.begin(), operand.unset.end(), unset.begin(), covers)) return operand.origin;
    shared = isFirst || shared == operand.origin ? operand.origin : kNo<StatementId>;
    isFirst = false;
  }
  return shared;
}

}  // namespace

using program::Operand;
using program::Statement;

Judge::Judge(const program::Program& program, const Metadata& metadata, Input input)
    : Interpreter(program, Callees::Interpreted),
      isJudging_(metadata.mayMisbehave || hasStrictFunction(program)),
      abi_(metadata.options.abi),
      statements_(program),
      visits_(isJudging_ ? statements_.count() : 0),
      memory_(program),
      library_(std::move(input)) {}

uint64_t Judge::lend(std::string_view bytes) {
  RawObject* block = memory_.allocate(bytes.size(), kStackAlignment, {});
  if (block == nullptr) return 0;
  block->contents = {{bytes.begin(), bytes.end()}, {}};
  return block->start;
}

std::span<const uint8_t> Judge::bytesAt(uint64_t address) const {
  const RawObject* object = memory_.objects().at(address);
  return object != nullptr && object->isLive() ? std::span(object->contents.bytes) : std::span<const uint8_t>();
}

void Judge::start(FunctionId function, std::span<const uint64_t> arguments) {
  if (!isJudging_) return Interpreter::start(function, arguments);
  const Prototype prototype = program_->functions[function].prototype();
  firstResultType_ = prototype.result.type;
  std::vector<Passed> passed;
  for (const PassedType& type : prototype.parameters) passed.push_back({type, takeValue(arguments, type.type)});
  enterWith(function, {}, std::move(passed), {});
}

Stop Judge::run(uint64_t fuel, const World& world) {
  if (!isJudging_) return Interpreter::run(fuel, world);
  beginRun(world);
  do {
    ++spent_;
    exception_ ? unwind() : judge(function().statements[frames_.back().next++]);
  } while (stop_ == Stop::Paused && spent_ < fuel);
  return stop_;
}

void Judge::judge(const Statement& statement) {
  ++visits_[indexOf(now().statement)];
  const Operands operands = function().operandsOf(statement);
  const VariableId result = statement.result.variable;
  // A function's end is no instruction, but it may have a result to give.
  const bool isHeldStrictly = statement.isInstruction || (statement.op == Op::Ret && function().isStrict);
  if (isHeldStrictly && !admitsStrictly(statement, operands)) return;
  switch (statement.op) {
    case Op::LeaveUnset: {
      WideBits ones;
      ones.fill(UINT64_MAX);
      const Shadow shadow = {cutTo(function().variables[result].type, ones), now().statement};
      return assign(result, {}, &shadow);
    }
    case Op::Slot:
      return makeSlot(result, operands);
    case Op::Release:
      return releaseSlot(operands[0].variable);
    case Op::Addr:
      return assign(result, {operands[0].isSymbol() ? memory_.addressOf(operands[0].symbol()) : read(operands[0])});
    case Op::Offset:
      return offset(result, operands);
    case Op::Read:
      return load(reach(operands[0], sizeOf(function().variables[result].type), Use::Read), result);
    case Op::Write:
      return store(reach(operands[0], sizeOf(operands[1].type), Use::Write), operands[1]);
    case Op::CopyBytes:
      return copyBytes(operands);
    case Op::Fill:
      return fillBytes(operands);
    case Op::VaStart:
      return judgeVaStart(operands[0]);
    case Op::VaArg:
      return judgeVaArg(statement, operands);
    case Op::Call:
      return callPlainly(statement, operands);
    case Op::CallAt:
    case Op::Tail:
      return callAnything(statement, operands);
    case Op::Ret:
      return judgeReturn(operands);
    case Op::Load:
    case Op::Store:
    case Op::Len:
      if (function().isStackArray(operands[0])) return accessSlot(statement, operands);
      break;
    default:
      break;
  }
  shadows_.isEmpty() && fields_.empty() ? execute(statement) : follow(statement, operands);
}

// The interpreter gives these their values. Here their shadows follow.
void Judge::follow(const Statement& statement, Operands operands) {
  if (statement.op == Op::Copy || isArithmetic(statement.op)) return followArithmetic(statement, operands);
  const std::span<const program::Target> targets = function().targetsOf(statement);
  const auto areSet = [&](Use use) {
    return std::all_of(operands.begin(), operands.end(), [&](const Operand& each) { return isSet(each, use); });
  };
  switch (statement.op) {
    case Op::Jump:
      return followJump(targets[0]);
    case Op::Br:
      if (isDecided(operands[0])) followJump(targets[read(operands[0]) != 0 ? 0 : 1]);
      return;
    case Op::Guard:
      if (isDecided(operands[0]) && read(operands[0]) == 0) followJump(targets[0]);
      return;
    case Op::Switch:
      if (isCaseDecided(statement, operands)) followJump(caseOf(statement, operands));
      return;
    case Op::Get:
    case Op::Set:
    case Op::Load:
    case Op::Store:
      return followAccess(statement, operands);
    default:
      break;
  }
  if (!areSet(statement.op == Op::Print ? Use::Output : statement.op == Op::New ? Use::Length : Use::Object)) return;
  execute(statement);
  settleFields();
  if (statement.result.exists()) shadows_.remove(statement.result.variable);
}

void Judge::followArithmetic(const Statement& statement, Operands operands) {
  const auto hasShadow = [&](const Operand& operand) { return findShadow(operand) != nullptr; };
  if (std::none_of(operands.begin(), operands.end(), hasShadow)) {
    shadows_.remove(statement.result.variable);
    return execute(statement);
  }
  if (isDivision(statement.op) && isInteger(operands[1].type)) {
    if (!isSet(operands[1], Use::Divisor)) return;
    if (read(operands[1]) == 0) return trap(Trap::DivZero);
  }
  shadows_.assign(statement.result.variable, shadowOfResult(statement, operands));
  execute(statement);
}

Shadow Judge::shadowOfResult(const Statement& statement, Operands operands) {
  if (statement.op == Op::Copy || statement.op == Op::Bitcast) return shadowOf(operands[0]);
  if (statement.op == Op::Select && isInteger(operands[0].type) && shadowOf(operands[0]).isSet())
    return shadowOf(operands[read(operands[0]) != 0 ? 1 : 2]);

  std::array<Shadow, 3> shadows;
  std::array<PartlySet, 3> values;
  for (size_t i = 0; i < operands.size(); ++i) {
    shadows[i] = shadowOf(operands[i]);
    const auto isSame = [&](const Operand& other) {
      return &other == &operands[i] || (other.isVariable() && other.variable == operands[i].variable);
    };
    const auto identity = std::find_if(operands.begin(), operands.end(), isSame) - operands.begin();
    values[i] = {
        {asNumber(operands[i].type), readWhole(operands[i])}, shadows[i].unset, static_cast<uint8_t>(identity)};
  }
  const UnsetResult found = unsetBitsOf(statement.op, asNumber(function().typeOf(statement.result)), values);
  spent_ += uint64_t{found.trials} * laneCountOf(operands.back().type);
  return {found.unset, originOf(found.unset, shadows)};
}

void Judge::followAccess(const Statement& statement, Operands operands) {
  if (!isSet(operands[0], Use::Object) || !isSet(operands[1], Use::Index)) return;
  const uint64_t object = read(operands[0]);
  const bool isField = statement.op == Op::Get || statement.op == Op::Set;
  const auto offset =
      static_cast<size_t>(isField ? operands[1].bits : offsetOfElement(operands[0].type, read(operands[1])));
  execute(statement);
  if (stop_ == Stop::Ended) return;

  const auto found = fields_.find(object);
  if (statement.result.exists()) {
    const size_t size = sizeOf(function().typeOf(statement.result));
    shadows_.assign(statement.result.variable, found == fields_.end() ? Shadow() : found->second.read(offset, size));
  } else if (const Shadow shadow = shadowOf(operands[2]); found != fields_.end() || !shadow.isSet()) {
    fields_[object].write(offset, sizeOf(operands[2].type), shadow);
  }
}

void Judge::followJump(const program::Target& target) {
  carryShadows(function().argumentsOf(target));
  jump(target);
  landShadows(function().parametersOf(function().labels[target.label]));
}

// One bit that is set to 1 is enough.
bool Judge::isDecided(const Operand& condition) {
  const Shadow* shadow = findShadow(condition);
  return shadow == nullptr || (read(condition) & ~shadow->unset[0]) != 0 || isSet(condition, Use::Branch);
}

// It is, if every number that the set bits allow leads to the same label.
bool Judge::isCaseDecided(const Statement& statement, Operands operands) {
  const Shadow* shadow = findShadow(operands[0]);
  if (shadow == nullptr) return true;
  const std::span<const program::Target> targets = function().targetsOf(statement);
  const program::LabelId taken = caseOf(statement, operands).label;
  uint64_t allowed = 0;
  for (size_t i = 1; i < targets.size(); ++i) {
    const uint64_t key = operands.size() > 1 ? operands[i].bits : i - 1;
    if (((key ^ read(operands[0])) & ~shadow->unset[0]) != 0) continue;
    if (targets[i].label != taken) return isSet(operands[0], Use::Branch);
    ++allowed;
  }
  spent_ += targets.size() / 8;
  const bool hasCaseForEach = allowed > lowMask(static_cast<unsigned>(std::popcount(shadow->unset[0])));
  return hasCaseForEach || targets[0].label == taken || isSet(operands[0], Use::Branch);
}

void Judge::carryShadows(Operands arguments) {
  carried_.clear();
  if (shadows_.isEmpty()) return;
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (const Shadow* shadow = findShadow(arguments[i])) carried_.emplace_back(i, *shadow);
  }
}

void Judge::landShadows(std::span<const program::Assignee> parameters) {
  for (const program::Assignee& parameter : parameters) shadows_.remove(parameter.variable);
  for (const auto& [place, shadow] : carried_) shadows_.assign(parameters[place].variable, shadow);
}

void Judge::updateRoots(Collector& collector) {
  Interpreter::updateRoots(collector);
  for (auto& [object, unset] : fields_) moving_.emplace_back(object, std::move(unset));
  fields_.clear();
  for (auto& [object, unset] : moving_) collector.watch(object);
}

void Judge::settleFields() {
  spent_ += moving_.size();
  for (auto& [object, unset] : moving_) {
    if (object != 0) fields_.emplace(object, std::move(unset));
  }
  moving_.clear();
}

Shadow Judge::shadowOf(const Operand& operand) const {
  const Shadow* shadow = findShadow(operand);
  return shadow != nullptr ? *shadow : Shadow();
}

WideBits Judge::unsetBitsIn(VariableId variable) const {
  const Shadow* shadow = isJudging_ ? shadows_.find(variable) : nullptr;
  return shadow != nullptr ? shadow->unset : WideBits{};
}

void Judge::assign(VariableId variable, const WideBits& bits, const Shadow* shadow) {
  setLocal(variable, bits);
  if (shadow != nullptr) {
    shadows_.assign(variable, *shadow);
  } else if (!shadows_.isEmpty()) {
    shadows_.remove(variable);
  }
}

bool Judge::isSet(const Operand& operand, Use use) {
  const Shadow* shadow = findShadow(operand);
  if (shadow == nullptr || shadow->isSet()) return true;
  accuse({.is = Violation::Is::UnsetValue, .use = use, .origin = shadow->origin}, operand.variable);
  return false;
}

std::optional<Pointer> Judge::pointerIn(const Operand& operand, Use use) {
  const Shadow* shadow = findShadow(operand);
  if (shadow == nullptr) return Pointer{read(operand)};
  return isSet(operand, use) ? std::optional(Pointer{read(operand), shadow->home}) : std::nullopt;
}

void Judge::accuse(Violation violation, VariableId variable) {
  violation.at = now();
  violation.variable = variable;
  Outcome outcome = Outcome::trapped(Trap::Undefined);
  outcome.message = describe(violation, statements_);
  outcome.visits = visits_[indexOf(violation.at.statement)];
  violation_ = std::move(violation);
  end(std::move(outcome));
}

ObjectFacts::Event Judge::now() const {
  return {statements_.idOf(idOf(function()), frames_.back().next - 1), inLibrary_};
}

}  // namespace spillway::interp
