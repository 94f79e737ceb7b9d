// Entering and leaving judged frames.

#include <algorithm>
#include <utility>

#include "core/interp/judge/judge.h"
#include "core/runtime/objects.h"

namespace spillway::interp {

using program::Operand;
using program::Statement;

void Judge::callPlainly(const Statement& statement, Operands operands) {
  gather(operands);
  carryShadows(operands);
  if (!enter(statement.callee, {})) return;
  assignGathered(function().ownParameters());
  landShadows(function().ownParameters());
}

void Judge::callAnything(const Statement& statement, Operands operands) {
  const Prototype& prototype = program_->prototypes[statement.prototype];
  const std::optional<Pointer> target =
      operands[0].isSymbol() ? Pointer{memory_.addressOf(operands[0].symbol())} : pointerIn(operands[0], Use::Call);
  const std::optional<ObjectFacts> callee = target ? calleeAt(*target, prototype, operands[0].variable) : std::nullopt;
  if (!callee) return;

  std::vector<Passed> arguments;
  arguments.reserve(prototype.argumentCount());
  for (size_t i = 0; i < prototype.argumentCount(); ++i) {
    std::optional<Passed> argument = pass(operands[1 + i], prototype.argument(i));
    if (!argument) return;
    arguments.push_back(std::move(*argument));
  }
  spent_ += arguments.size();

  const ObjectFacts::Event call = now();
  Receiver receiver;
  if (statement.op == Op::Tail) {
    receiver = activations_.back().receiver;
    endStackObjects(ObjectFacts::Life::TailCalled, call);
  } else if (prototype.result.isAggregate()) {
    const std::optional<Pointer> destination = pointerIn(operands.back(), Use::Write);
    if (!destination) return;
    receiver.destination = *destination;
  }

  if (callee->is == ObjectFacts::Is::LibraryFunction) {
    if (std::optional<Passed> result = callLibrary(LibraryId{callee->subject}, arguments))
      giveBack(std::move(*result), kNo<VariableId>);
    return;
  }
  if (statement.op == Op::Tail) {
    leaveActivation(ObjectFacts::Life::TailCalled, call);
    popFrame();
  }
  enterWith(FunctionId{callee->subject}, receiver, std::move(arguments), call);
}

std::optional<ObjectFacts> Judge::calleeAt(Pointer pointer, const Prototype& called, VariableId through) {
  const ObjectFacts* callee = memory_.startingAt(pointer, Use::Call);
  if (callee == nullptr) {
    accuse(memory_.explain(pointer, 0, Use::Call), through);
    return std::nullopt;
  }
  const Prototype& expected = prototypeOf(*callee);
  if (isCompatible(called, expected)) return *callee;
  accuse({.is = Violation::Is::WrongType, .use = Use::Call, .object = *callee, .called = called, .expected = expected});
  return std::nullopt;
}

// Two files may each declare the same struct.
bool Judge::travelAlike(const PassedType& a, const PassedType& b) const {
  if (a == b || !a.isAggregate() || !b.isAggregate()) return a == b;
  const Aggregate& one = program_->aggregates[a.aggregate];
  const Aggregate& other = program_->aggregates[b.aggregate];
  const auto isSame = [](Aggregate::Part x, Aggregate::Part y) { return x.offset == y.offset && x.type == y.type; };
  return one.size == other.size && one.alignment == other.alignment &&
         std::equal(one.parts.begin(), one.parts.end(), other.parts.begin(), other.parts.end(), isSame);
}

bool Judge::isCompatible(const Prototype& called, const Prototype& expected) const {
  const auto areAlike = [&](const PassedType& a, const PassedType& b) { return travelAlike(a, b); };
  // A call may ignore a result, unless some convention has the caller provide room for it.
  const bool ignoresResult =
      called.result.type == Type::None && !expected.result.isAggregate() && !isWide(expected.result.type);
  return called.isVariadic == expected.isVariadic && (ignoresResult || areAlike(called.result, expected.result)) &&
         std::equal(called.parameters.begin(), called.parameters.end(), expected.parameters.begin(),
                    expected.parameters.end(), areAlike);
}

const Prototype& Judge::prototypeOf(const ObjectFacts& function) {
  const auto [entry, isNew] = prototypes_.try_emplace(function.start);
  Prototype& prototype = entry->second;
  if (!isNew) return prototype;
  if (function.is == ObjectFacts::Is::Function) {
    prototype = program_->functions[FunctionId{function.subject}].prototype();
    return prototype;
  }
  const LibrarySymbol& symbol = symbolOf(LibraryId{function.subject});
  prototype = {.result = {symbol.result}, .isVariadic = symbol.isVariadic};
  for (const Type parameter : symbol.parameters) prototype.parameters.push_back({parameter});
  return prototype;
}

std::optional<Judge::Passed> Judge::pass(const Operand& operand, const PassedType& type) {
  if (!type.isAggregate()) return Passed{type, readWhole(operand), shadowOf(operand)};
  const uint32_t size = program_->aggregates[type.aggregate].size;
  Passed passed = {type};
  if (size == 0) return passed;
  const Place from = reach(operand, size, Use::Read);
  if (!from) return std::nullopt;
  passed.contents.bytes.assign(from.bytes(), from.bytes() + size);
  passed.contents.unset.copy(0, from.unset(), from.offset, size);
  spent_ += size / kBytesPerStep;
  return passed;
}

bool Judge::enter(FunctionId callee, const Receiver& receiver) {
  if (!reserveStack(stackBytes_ + shadows_.bytesUsed()) || !pushFrame(callee, 0, frames_.empty())) return false;
  frames_.back().next = 0;
  activations_.push_back({stackObjects_.size(), receiver});
  shadows_.enterFrame(function().variables.size());
  return true;
}

void Judge::enterWith(FunctionId callee, const Receiver& receiver, std::vector<Passed> arguments,
                      ObjectFacts::Event call) {
  // Room is found first, so that an overflow is reported at the call.
  uint64_t copied = 0;
  for (const Passed& argument : arguments) copied += stackBytesFor(argument.contents.bytes.size());
  const uint64_t variables = sizeof(Frame) + sizeof(uint64_t) * program_->functions[callee].variables.size();
  if (!reserveStack(stackBytes_ + copied + variables) || !enter(callee, receiver)) return;

  auto argument = arguments.begin();
  for (const program::Assignee& parameter : function().ownParameters()) {
    if (argument->type.isAggregate()) {
      addSlot(parameter.variable, argument->contents.bytes.size(), {}).contents = std::move(argument->contents);
    } else {
      assign(parameter.variable, argument->bits, &argument->shadow);
    }
    ++argument;
  }
  if (!function().isVariadic) return;
  arguments.erase(arguments.begin(), argument);
  keepVariadics(std::move(arguments), call);
}

void Judge::leaveActivation(ObjectFacts::Life how, ObjectFacts::Event when) {
  endStackObjects(how, when);
  activations_.pop_back();
  shadows_.leaveFrame();
}

void Judge::judgeReturn(Operands operands) {
  if (operands.empty()) return giveBack({}, kNo<VariableId>);
  if (std::optional<Passed> result = pass(operands[0], {function().resultType, function().resultAggregate}))
    giveBack(std::move(*result), operands[0].variable);
}

// One return may lead to another: a comparison's to the library, and the library's through a `tail`.
void Judge::giveBack(Passed result, VariableId from) {
  for (;; from = kNo<VariableId>) {
    const Receiver receiver = activations_.back().receiver;
    const bool isOrder = receiver.comparesFor != kNo<LibraryId>;
    if (frames_.size() == 1 && !mayEndRunWith(result, from)) return;
    if (isOrder && !result.shadow.isSet())
      return accuse({.is = Violation::Is::UnsetValue, .use = Use::Order, .origin = result.shadow.origin}, from);
    leaveActivation(ObjectFacts::Life::Returned, now());
    if (frames_.size() == 1) return leave(result.bits);
    popFrame();
    if (!isOrder) return receive(result, receiver.destination);
    std::optional<Passed> onward = resumeLibrary(receiver.comparesFor, static_cast<int32_t>(result.bits[0]));
    if (!onward) return;
    result = std::move(*onward);
  }
}

bool Judge::mayEndRunWith(const Passed& result, VariableId from) {
  if (function().isStrict && function().name == "main" && !hasFreedAll()) return false;
  if (firstResultType_ == Type::None) return true;
  if (!result.shadow.isSet()) {
    accuse({.is = Violation::Is::UnsetValue, .use = Use::Result, .origin = result.shadow.origin}, from);
    return false;
  }
  // A claim may look at the elements of an array too.
  const auto array = isArray(firstResultType_) ? fields_.find(result.bits[0]) : fields_.end();
  if (array == fields_.end()) return true;
  const auto size = static_cast<size_t>(sizeOfArray(firstResultType_, lengthAt(array->first, world_->memory)));
  const size_t set = array->second.setPrefix(0, size);
  if (set == size) return true;
  accuse({.is = Violation::Is::UnsetValue,
          .use = Use::Elements,
          .offset = static_cast<int64_t>((set - kElementsOffset) / sizeOf(elementOf(firstResultType_))),
          .origin = array->second.originAt(set)});
  return false;
}

void Judge::receive(const Passed& result, Pointer destination) {
  stopWaiting();
  const program::Assignee& assignee = presentStatement().result;
  if (assignee.exists()) return assign(assignee.variable, result.bits, &result.shadow);
  const size_t size = result.contents.bytes.size();
  if (size == 0) return;
  if (const Place to = reach(destination, size, Use::Write)) transfer(to, result.contents, 0, size);
}

void Judge::unwind() {
  const ObjectFacts::Event when = now();
  unwindFrame();
  if (activations_.size() > frames_.size()) {
    if (activations_.back().receiver.comparesFor != kNo<LibraryId>) library_.abandon();
    leaveActivation(ObjectFacts::Life::Thrown, when);
  } else if (!exception_) {
    carried_.clear();
    landShadows(function().parametersOf(function().sideExitOf(statements_[when.statement])));
  }
}

}  // namespace spillway::interp
