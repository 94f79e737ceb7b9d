#include "core/ssa/continuation_printer.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/ir/literal.h"
#include "core/ir/vector_literal.h"
#include "core/meta/object_layout.h"
#include "core/program/declarations.h"
#include "core/program/locking.h"
#include "core/ssa/raw_slots.h"

namespace spillway::ssa {
namespace {

using program::Operand;
using program::Statement;

std::string withArguments(std::string_view name, const std::string& arguments) {
  return arguments.empty() ? std::string(name) : fmt::format("{}({})", name, arguments);
}

std::string repeated(std::string_view line, size_t count) {
  std::string text;
  for (size_t i = 0; i < count; ++i) text += line;
  return text;
}

/// Whether the rest of a statement tells a reader of what type its literals are.
bool impliesTypes(Op op, std::span<const Operand> operands) {
  if (op == Op::Offset || usesRawMemory(op)) return false;
  if (op == Op::Print || isConversion(op)) return false;
  return !givesTruth(op) || operands[0].isVariable() || operands[1].isVariable();
}

/// Gives a slot's address and length to two variables.
std::string handOver(const std::string& slot, const std::string& name) {
  return fmt::format("  {1}: ptr = addr {0}\n  {1}.length: i32 = len {0}\n", slot, name);
}

/// The statements that can run after those in `entries`.
std::vector<bool> findReached(const program::Function& source, const std::set<uint32_t>& entries) {
  std::vector<bool> isReached(source.statements.size());
  std::vector<uint32_t> pending(entries.begin(), entries.end());
  while (!pending.empty()) {
    const uint32_t index = pending.back();
    pending.pop_back();
    if (isReached[index]) continue;
    isReached[index] = true;
    const Statement& statement = source.statements[index];
    for (const program::Target& target : source.targetsOf(statement))
      pending.push_back(source.labels[target.label].statement);
    if (!isTerminator(statement.op)) pending.push_back(index + 1);
  }
  return isReached;
}

}  // namespace

std::string ContinuationPrinter::addExit(ValueId safepoint) {
  const std::vector<StateView> chain = chainOf(safepoint);
  exit_ = nextNumber_++;
  const std::string label = fmt::format("exit.x{}", exit_);
  std::string text = label + ":\n";
  const Place place = leave(chain, text);
  text += resume(safepoint, chain[0], place);
  exits_ += text;
  return label;
}

std::string ContinuationPrinter::callOf(ValueId call, const WrittenCall& written) {
  const std::vector<StateView> chain = chainOf(call);
  const auto catches = [](const StateView& state) { return state.frame.catches != Type::None; };
  const bool needsExit = catches(chain[0]) || (std::any_of(chain.begin(), chain.end(), catches) && written.mayThrow);
  if (!needsExit) return "call " + written.text(program_);
  exit_ = nextNumber_++;
  std::string leaving;
  const Place place = leave(chain, leaving);
  return printCall(place, chain[0].frame.lockCount, written, leaving);
}

std::vector<StateView> ContinuationPrinter::chainOf(ValueId safepoint) const {
  std::vector<StateView> chain;
  for (ValueId state = function_.stateOf(safepoint); state != kNo<ValueId>; state = chain.back().caller)
    chain.push_back(function_.viewOf(state));
  return chain;
}

/// Adds to `text` what makes the copies' variables and locks those of a state, and gives the statement under way.
ContinuationPrinter::Place ContinuationPrinter::leave(std::span<const StateView> chain, std::string& text) {
  text += rebuildObjects(chain[0]);
  text += retakeLocks(chain);
  return {restoreFrames(chain, text), chain[0].frame.bci};
}

std::string ContinuationPrinter::valueOf(ValueId value) const {
  return function_.opOf(value) == Op::Virtual ? fmt::format("object{}.x{}", indexOf(value), exit_)
                                              : names_.ofValue(value);
}

std::string ContinuationPrinter::rebuildObjects(const StateView& innermost) {
  std::string allocations;
  std::string stores;
  for (const ValueId snapshot : innermost.snapshots) {
    const ValueId object = function_.operand(snapshot, 0);
    const Type type = function_.typeOf(object);
    const std::string made = isArray(type) ? fmt::format("{}[{}]", program_.nameOf(elementOf(type)),
                                                         uint32_t{function_.values[object].detail})
                                           : program_.nameOf(type);
    allocations += fmt::format("  {} = new {}\n", valueOf(object), made);
    const std::vector<uint32_t>& offsets = function_.snapshots[function_.values[snapshot].detail];
    for (size_t i = 0; i < offsets.size(); ++i) {
      const std::string part = isArray(type) ? std::to_string((offsets[i] - kElementsOffset) / sizeOf(elementOf(type)))
                                             : std::string(program_.classOf(type).fieldAt(offsets[i]).name);
      stores += fmt::format("  {} {}, {}, {}\n", isArray(type) ? "store" : "set", valueOf(object), part,
                            valueOf(function_.operand(snapshot, i + 1)));
    }
  }
  return allocations + stores;
}

// `unlock` releases the innermost, so the real locks inside a virtual one have to be taken again after it.
std::string ContinuationPrinter::retakeLocks(std::span<const StateView> chain) {
  std::string releases;
  std::string takes;
  for (auto state = chain.rbegin(); state != chain.rend(); ++state) {
    for (const ValueId owner : state->locks) {
      const bool isVirtual = function_.opOf(owner) == Op::Virtual;
      if (!isVirtual && takes.empty()) continue;
      if (!isVirtual) releases += "  unlock\n";
      takes += fmt::format("  lock {}\n", valueOf(owner));
    }
  }
  return releases + takes;
}

size_t ContinuationPrinter::restoreFrames(std::span<const StateView> chain, std::string& text) {
  Copy next;
  for (auto state = chain.rbegin(); state != chain.rend(); ++state) {
    next.function = state->frame.function;
    next.source = &program_.functions[state->frame.function];
    const auto [entry, isNew] =
        copyNumbers_.try_emplace({next.caller, next.call, state->frame.function}, copies_.size());
    if (isNew) copies_.push_back(next);
    const size_t copy = entry->second;
    const auto assign = [&](VariableId variable, const std::string& value) {
      text += fmt::format("  {} = {}\n", declarationOf(copy, function_.variables[variable].original), value);
    };
    for (size_t i = 0; i < state->locals.size(); ++i) assign(state->variables[i], valueOf(state->locals[i]));
    for (const VariableId variable : state->inFrame) {
      if (function_.variables[variable].slot.hasRunTimeLength) {
        const VariableId original = function_.variables[variable].original;
        copies_[copy].movedSlots.insert(original);
        text += handOver(names_.ofSlot(variable), variableOf(copy, original));
      } else if (function_.variables[variable].arrayLength) {
        copies_[copy].arrays.emplace(function_.variables[variable].original, variable);
      } else {
        assign(variable, names_.ofSlot(variable));
      }
    }
    next = {.caller = copy, .call = state->frame.bci, .callersLocks = state->frame.lockCount};
  }
  return next.caller;
}

std::string ContinuationPrinter::resume(ValueId safepoint, const StateView& state, Place place) {
  const size_t copy = place.copy;
  const Statement& statement = statementAt(place);
  const Place following = {copy, place.statement + 1};
  if (statement.op == Op::Deopt) return jumpTo(following);
  if (statement.op == Op::Throw)
    return printThrow(place, state.frame.lockCount, function_.typeOf(state.stack[0]), valueOf(state.stack[0]));

  std::vector<std::string> arguments;
  for (const ValueId argument : state.stack.subspan(1)) arguments.push_back(valueOf(argument));
  const program::Function& source = *copies_[copy].source;
  const program::LabelId label = source.targetsOf(statement)[0].label;
  const std::string joined = fmt::format("{}", fmt::join(arguments, ", "));
  if (function_.opOf(safepoint) == Op::Guard) return jumpToLabel(copy, label, joined);
  copies_[copy].entries.insert(source.labels[label].statement);
  const std::string guard =
      fmt::format("  guard {}, {}\n", valueOf(state.stack[0]), withArguments(labelIn(copy, label), joined));
  return guard + jumpTo(following);
}

std::string ContinuationPrinter::jumpTo(Place place) {
  copies_[place.copy].entries.insert(place.statement);
  return fmt::format("  jump bci{}.r{}\n", place.statement, place.copy);
}

std::string ContinuationPrinter::jumpToLabel(size_t copy, program::LabelId label, const std::string& arguments) {
  copies_[copy].entries.insert(copies_[copy].source->labels[label].statement);
  return fmt::format("  jump {}\n", withArguments(labelIn(copy, label), arguments));
}

// A callee's copy comes after its caller's in the list, and adds to that one's entries.
std::string ContinuationPrinter::finish() {
  std::string text;
  for (size_t copy = copies_.size(); copy-- > 0;) text += printCopy(copy);
  return exits_.empty() ? "" : "; What follows is not compiled: the interpreter runs it.\n" + exits_ + text;
}

std::string ContinuationPrinter::printCopy(size_t copy) {
  const program::Function& source = *copies_[copy].source;
  const std::vector<bool> isReached = findReached(source, copies_[copy].entries);
  std::string text;
  for (const program::BlockId id : source.flow.blocks.ids()) {
    const program::Block& block = source.flow.blocks[id];
    if (!block.isReachable) continue;
    if (block.label != kNo<program::LabelId> && isReached[block.statements.first]) {
      std::vector<std::string> parameters;
      for (const program::Assignee& parameter : source.parametersOf(id))
        parameters.push_back(declarationOf(copy, parameter.variable));
      text += withArguments(labelIn(copy, block.label), fmt::format("{}", fmt::join(parameters, ", "))) + ":\n";
    }
    uint32_t locks = block.lockCount;
    for (uint32_t index = block.statements.first; index < block.statements.end(); ++index) {
      if (copies_[copy].entries.contains(index)) text += fmt::format("bci{}.r{}:\n", index, copy);
      const std::string statement = isReached[index] ? printStatement({copy, index}, locks) : "";
      text += std::exchange(lead_, {}) + statement;
      locks = program::locksAfter(source.statements[index].op, locks);
    }
  }
  return text;
}

std::string ContinuationPrinter::printStatement(Place place, uint32_t locks) {
  const Copy& copy = copies_[place.copy];
  const Statement& statement = copy.source->statements[place.statement];
  const std::span<const Operand> operands = copy.source->operandsOf(statement);
  const VariableId result = statement.result.variable;
  if (statement.op == Op::Ret) return printReturn(place, operands);
  if (statement.op == Op::Throw) return printThrow(place, locks, operands[0].type, operandsOf(place.copy, operands));
  if (statement.op == Op::Slot) return printSlot(place);
  const VariableId first = operands.empty() ? kNo<VariableId> : operands[0].variable;
  if (copy.movedSlots.contains(first)) return printOnMovedSlot(place, variableOf(place.copy, first));
  if (statement.op == Op::Release && copy.arrays.contains(first)) return "";
  const std::string assignee = statement.result.exists() ? declarationOf(place.copy, result) + " = " : "";
  return fmt::format("  {}{}\n", assignee, printOperation(place, locks));
}

std::string ContinuationPrinter::printSlot(Place place) {
  const Copy& copy = copies_[place.copy];
  const Statement& statement = statementAt(place);
  const VariableId variable = statement.result.variable;
  if (copy.arrays.contains(variable)) return clearArray(copy.arrays.at(variable));
  const program::Variable& array = copy.source->variables[variable];
  const std::span<const Operand> operands = copy.source->operandsOf(statement);
  const std::string length = operands.empty() ? std::to_string(array.length) : operandsOf(place.copy, operands, false);
  const std::string name = variableOf(place.copy, variable);
  const std::string made = slotText(array.type, length, array.slot);
  if (!copy.movedSlots.contains(variable)) return fmt::format("  {} = {}\n", name, made);
  return fmt::format("  {}.room = {}\n", name, made) + handOver(name + ".room", name);
}

// Compiled code and the copy may each have made the slot that a statement means, and no name can stand for both. An
// index that is out of bounds traps on an empty array instead.
std::string ContinuationPrinter::printOnMovedSlot(Place place, const std::string& slot) {
  const program::Function& source = *copies_[place.copy].source;
  const Statement& statement = statementAt(place);
  const std::span<const Operand> operands = source.operandsOf(statement);
  if (statement.op == Op::Release) return "";
  const bool stores = statement.op == Op::Store;
  const std::string result = stores ? "" : declarationOf(place.copy, statement.result.variable);
  if (statement.op == Op::Addr) return fmt::format("  {} = {}\n", result, slot);
  if (statement.op == Op::Len) return fmt::format("  {} = {}.length\n", result, slot);
  const uint32_t number = nextNumber_++;
  const std::string index = operandsOf(place.copy, operands.subspan(1, 1));
  const std::string element = fmt::format(
      "  index.x{0}: i32 = {2}\n  wide.x{0}: i64 = zext index.x{0}\n"
      "  br (ule (add wide.x{0}, {3}), (i64: zext {1}.length)), inside.x{0}\n"
      "  empty.x{0} = slot i8[0]\n  check.x{0} = load empty.x{0}, 0\ninside.x{0}:\n"
      "  element.x{0} = offset {1}, (mul wide.x{0}, {4})\n",
      number, slot, index, laneCountOf(stores ? operands[2].type : source.typeOf(statement.result)),
      sizeOf(operands[0].type));
  if (!stores) return fmt::format("{}  {} = read element.x{}\n", element, result, number);
  return fmt::format("{}  write element.x{}, {}\n", element, number,
                     operandsOf(place.copy, operands.subspan(2), false));
}

std::string ContinuationPrinter::printOperation(Place place, uint32_t locks) {
  const Statement& statement = statementAt(place);
  const program::Function& source = *copies_[place.copy].source;
  const std::span<const Operand> operands = source.operandsOf(statement);
  std::vector<std::string> targets;
  for (const program::Target& target : source.targetsOf(statement)) targets.push_back(targetOf(place.copy, target));
  if (isCall(statement.op)) return printCallAt(place, locks, targets);
  if (statement.op == Op::VaArg && !statement.result.exists()) {
    const std::string list = operandsOf(place.copy, operands.first(1));
    return aggregateVaArgText(list, operandsOf(place.copy, operands.last(1)), statement.prototype, program_);
  }
  const std::string listed = operandsOf(place.copy, operands, impliesTypes(statement.op, operands));
  switch (statement.op) {
    case Op::Copy:
      return listed;
    case Op::Read:
    case Op::Write:
      return fmt::format("{} {}{}", nameOf(statement.op), statement.isVolatile ? "volatile " : "", listed);
    case Op::New:
      if (operands.size() == 1) return "new " + program_.nameOf(operands[0].type);
      return fmt::format("new {}[{}]", program_.nameOf(elementOf(operands[0].type)),
                         operandsOf(place.copy, operands.subspan(1)));
    case Op::Switch:
      for (size_t i = 1; i < operands.size(); ++i)
        targets[i] = fmt::format("{}: {}", literalText(operands[i].bits, operands[i].type), targets[i]);
      return fmt::format("switch {}, {}, [{}]", operandsOf(place.copy, operands.first(1), false), targets[0],
                         fmt::join(std::span(targets).subspan(1), ", "));
    default:
      if (!listed.empty()) targets.insert(targets.begin(), listed);
      return fmt::format("{}{}{}", nameOf(statement.op), targets.empty() ? "" : " ", fmt::join(targets, ", "));
  }
}

WrittenCall ContinuationPrinter::writtenCallAt(Place place) {
  const Statement& statement = statementAt(place);
  std::span<const Operand> operands = copies_[place.copy].source->operandsOf(statement);
  WrittenCall call;
  if (statement.op == Op::Call) {
    const program::Function& callee = program_.functions[statement.callee];
    call = {.callee = callee.name, .prototype = callee.prototype(), .mayThrow = mayThrow_(statement.callee)};
  } else {
    const Operand& callee = std::exchange(operands, operands.subspan(1))[0];
    call.prototype = program_.prototypes[statement.prototype];
    call.isThroughPointer = !callee.isSymbol() || !isDeclaredAs(callee.symbol(), call.prototype, program_);
    call.callee = callee.isSymbol() ? program::nameOf(callee.symbol(), program_) : operandsOf(place.copy, {&callee, 1});
    if (call.isThroughPointer && !callee.isVariable()) {
      const std::string address = std::exchange(call.callee, fmt::format("callee.x{}", nextNumber_++));
      lead_ += fmt::format("  {}: ptr = {}{}\n", call.callee, callee.isSymbol() ? "addr " : "", address);
    }
  }
  for (const Operand& operand : operands) {
    const bool isDeclared = !call.isThroughPointer && call.operands.size() < call.prototype.parameters.size();
    const std::string text = operandsOf(place.copy, {&operand, 1});
    const bool needsType = operand.isLiteral() && !isDeclared && !isTypeOfBareLiteral(operand.type);
    call.operands.push_back(needsType ? fmt::format("({}: {})", program_.nameOf(operand.type), text) : text);
  }
  return call;
}

std::string ContinuationPrinter::printCallAt(Place place, uint32_t locks, std::span<const std::string> handlers) {
  const Statement& statement = statementAt(place);
  const WrittenCall call = writtenCallAt(place);
  if (statement.op == Op::Tail) return "tail " + call.text(program_);
  // Only a variable tells what a call through a pointer gives.
  const Type unused = call.isThroughPointer && !statement.result.exists() ? call.prototype.valueType() : Type::None;
  const std::string assignee =
      unused == Type::None ? "" : fmt::format("unused.x{}: {} = ", nextNumber_++, program_.nameOf(unused));
  if (handlersOf(place, locks).size() > handlers.size() && call.mayThrow) {
    exit_ = nextNumber_++;
    return assignee + printCall(place, locks, call, "");
  }
  return fmt::format("{}call {}{}", assignee, call.text(program_), handlers.empty() ? "" : " catch " + handlers[0]);
}

std::string ContinuationPrinter::printReturn(Place place, std::span<const Operand> operands) {
  const Copy& copy = copies_[place.copy];
  const std::string result = operandsOf(place.copy, operands);
  if (copy.caller == kNoCaller) return result.empty() ? "  ret\n" : fmt::format("  ret {}\n", result);
  const program::Assignee& assignee = copies_[copy.caller].source->statements[copy.call].result;
  const std::string assignment =
      assignee.exists() ? fmt::format("  {} = {}\n", declarationOf(copy.caller, assignee.variable), result) : "";
  return assignment + jumpTo({copy.caller, copy.call + 1});
}

/// For each class, the innermost one. `locks` are those that the statement's own function holds.
std::vector<ContinuationPrinter::Handler> ContinuationPrinter::handlersOf(Place place, uint32_t locks) const {
  std::vector<Handler> handlers;
  for (uint32_t taken = 0; place.copy != kNoCaller;) {
    const Copy& copy = copies_[place.copy];
    const Type caught = copy.source->caughtBy(statementAt(place));
    const auto isSame = [&](const Handler& inner) { return inner.caught == caught; };
    if (caught != Type::None && std::none_of(handlers.begin(), handlers.end(), isSame))
      handlers.push_back({caught, place, taken});
    taken += std::exchange(locks, copy.callersLocks);
    place = {copy.caller, copy.call};
  }
  return handlers;
}

std::string ContinuationPrinter::printThrow(Place place, uint32_t locks, Type type, const std::string& exception) {
  for (const Handler& handler : handlersOf(place, locks)) {
    if (handler.caught != type) continue;
    const std::string nullCheck = fmt::format("  check.x{} = locked {}\n", nextNumber_++, exception);
    return nullCheck + enterHandler(handler, exception);
  }
  return fmt::format("  throw {}\n", exception);
}

/// A call that has a handler. It catches at the present exit, which starts with `leaving`.
std::string ContinuationPrinter::printCall(Place place, uint32_t locks, const WrittenCall& written,
                                           const std::string& leaving) {
  std::vector<Handler> handlers = handlersOf(place, locks);
  if (handlers.size() > 1 && !written.mayThrow) handlers.resize(1);
  std::vector<Type> classes;
  for (const Handler& handler : handlers) classes.push_back(handler.caught);
  const bool hasOne = handlers.size() == 1;
  const std::string called = (hasOne ? written : catchers_.wrap(written, classes)).text(program_);
  exits_ +=
      fmt::format("exit.x{0}(caught.x{0}: {1}):\n", exit_, hasOne ? program_.nameOf(classes[0]) : catchers_.carrier());
  exits_ += leaving;
  exits_ += hasOne ? enterHandler(handlers[0], fmt::format("caught.x{}", exit_)) : chooseHandler(handlers);
  return fmt::format("call {} catch exit.x{}", called, exit_);
}

/// Goes by which field of the carrier is not null.
std::string ContinuationPrinter::chooseHandler(std::span<const Handler> handlers) {
  std::string text;
  for (const Handler& handler : handlers) {
    const uint32_t number = nextNumber_++;
    const bool isLast = &handler == &handlers.back();
    text += fmt::format("  thrown.x{} = get caught.x{}, {}\n", number, exit_, catchers_.fieldFor(handler.caught));
    if (!isLast)
      text += fmt::format("  is.x{0} = ne thrown.x{0}, null\n  br is.x{0}, take.x{0}, pass.x{0}\ntake.x{0}:\n", number);
    text += enterHandler(handler, fmt::format("thrown.x{}", number));
    if (!isLast) text += fmt::format("pass.x{}:\n", number);
  }
  return text;
}

std::string ContinuationPrinter::enterHandler(const Handler& handler, const std::string& exception) {
  const program::LabelId label = copies_[handler.call.copy].source->targetsOf(statementAt(handler.call))[0].label;
  return repeated("  unlock\n", handler.locks) + jumpToLabel(handler.call.copy, label, exception);
}

std::string ContinuationPrinter::clearArray(VariableId array) {
  const Variable& info = function_.variables[array];
  if (info.slot.startsUnset) return "";
  return fmt::format(
      "  jump clear.x{0}(0)\nclear.x{0}(index.x{0}: i32):\n  more.x{0} = ult index.x{0}, {2}\n  br more.x{0}, "
      "zero.x{0}, clean.x{0}\n"
      "zero.x{0}:\n  store {1}, index.x{0}, {3}\n  next.x{0} = add index.x{0}, 1\n  jump "
      "clear.x{0}(next.x{0})\nclean.x{0}:\n",
      nextNumber_++, names_.ofSlot(array), *info.arrayLength, isPointer(info.type) ? kNull : "0");
}

std::string ContinuationPrinter::operandsOf(size_t copy, std::span<const Operand> operands, bool areTypesImplied) {
  std::vector<std::string> texts;
  for (const Operand& operand : operands) {
    if (operand.is == Operand::Is::Type) continue;
    const program::Function& source = *copies_[copy].source;
    if (operand.isVariable()) {
      texts.push_back(variableOf(copy, operand.variable));
    } else if (operand.isSymbol()) {
      texts.push_back(program::nameOf(operand.symbol(), program_));
    } else if (operand.is == Operand::Is::Field) {
      texts.push_back(program_.classOf(operands[0].type).fieldAt(static_cast<uint32_t>(operand.bits)).name);
    } else if (operand.is == Operand::Is::String) {
      texts.push_back(stringLiteral(source.strings[static_cast<size_t>(operand.bits)]));
    } else {
      texts.push_back(literalOf(operand.literalIn(source.wideLiterals), operand.type, areTypesImplied));
    }
  }
  return fmt::format("{}", fmt::join(texts, ", "));
}

/// One that would be read back as of another type gets a variable.
std::string ContinuationPrinter::literalOf(const WideBits& bits, Type type, bool isTypeImplied) {
  std::string text = valueText(bits, type);
  if (isTypeImplied || !isRaw(type) || type == (isWrittenAsFloat(text) ? Type::F64 : Type::I32)) return text;
  std::string name = fmt::format("literal.x{}", nextNumber_++);
  lead_ += fmt::format("  {}: {} = {}\n", name, nameOf(type), text);
  return name;
}

std::string ContinuationPrinter::targetOf(size_t copy, const program::Target& target) {
  const program::Function& source = *copies_[copy].source;
  return withArguments(labelIn(copy, target.label), operandsOf(copy, source.argumentsOf(target)));
}

std::string ContinuationPrinter::labelIn(size_t copy, program::LabelId label) const {
  return fmt::format("{}.i{}", names_.inSource.of(copies_[copy].function, label), copy);
}

std::string ContinuationPrinter::variableOf(size_t copy, VariableId variable) const {
  const auto shared = copies_[copy].arrays.find(variable);
  if (shared != copies_[copy].arrays.end()) return names_.ofSlot(shared->second);
  return fmt::format("{}.i{}", names_.inSource.of(copies_[copy].function, variable), copy);
}

std::string ContinuationPrinter::declarationOf(size_t copy, VariableId variable) const {
  return fmt::format("{}: {}", variableOf(copy, variable),
                     program_.nameOf(copies_[copy].source->variables[variable].type));
}

}  // namespace spillway::ssa
