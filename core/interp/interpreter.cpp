#include "core/interp/interpreter.h"

#include <utility>

#include "core/base/bits.h"
#include "core/interp/arithmetic.h"
#include "core/runtime/objects.h"

namespace spillway::interp {

using program::Operand;
using program::Statement;

void Interpreter::start(FunctionId function, std::span<const uint64_t> arguments) {
  gathered_.assign(arguments.begin(), arguments.end());
  pushFrame(function, 0, true);
  frames_.back().next = 0;
  assignGathered(this->function().ownParameters());
}

void Interpreter::beginRun(const World& world) {
  world_ = &world;
  stop_ = Stop::Paused;
  spent_ = 0;
  isRepeating_ = false;
}

Stop Interpreter::run(uint64_t fuel, const World& world) {
  beginRun(world);
  if (std::exchange(hasTailResult_, false)) {
    leave(result_);
    return stop_;
  }
  do {
    ++spent_;
    if (exception_) {
      unwindFrame();
    } else {
      execute(function().statements[frames_.back().next++]);
      if (exception_ && callees_ == Callees::Compiled) break;
    }
  } while (stop_ == Stop::Paused && spent_ < fuel);
  return stop_;
}

void Interpreter::execute(const Statement& statement) {
  const Operands operands = function().operandsOf(statement);
  if (statement.computesVectors) return computeVector(statement, operands);
  switch (statement.op) {
    case Op::Copy:
      valueOf(statement.result.variable) = read(operands[0]);
      return;
    case Op::Select:
      valueOf(statement.result.variable) = read(operands[read(operands[0]) != 0 ? 1 : 2]);
      return;
    case Op::Slot:
      return isOnGuestStack(function().variables[statement.result.variable])
                 ? makeGuestSlot(statement.result.variable, operands)
                 : makeArray(statement.result.variable);
    case Op::LeaveUnset:
      return setLocal(statement.result.variable, {});
    case Op::Addr:
    case Op::Offset:
    case Op::Read:
    case Op::Write:
    case Op::CopyBytes:
    case Op::Fill:
    case Op::Release:
    case Op::VaStart:
    case Op::VaArg:
      return accessGuest(statement, operands);
    case Op::Load:
    case Op::Store:
    case Op::Len:
      return function().isStackArray(operands[0]) ? accessStackArray(statement, operands)
                                                  : accessObject(statement, operands);
    case Op::Get:
    case Op::Set:
    case Op::Lock:
    case Op::Locked:
    case Op::Throw:
      return accessObject(statement, operands);
    case Op::Unlock:
      return unlock();
    case Op::New:
      return allocate(statement, operands);
    case Op::Collect:
      return collect();
    case Op::Guard:
      return guard(statement, operands);
    case Op::Deopt:
      return;
    case Op::Print:
      return print(operands);
    case Op::Call:
      return call(statement, operands);
    case Op::CallAt:
    case Op::Tail:
      return callAt(operands);
    case Op::Ret:
      return leave(operands.empty() ? WideBits{} : readWhole(operands[0]));
    case Op::Jump:
      return jump(function().targetsOf(statement)[0]);
    case Op::Br:
      return jump(function().targetsOf(statement)[read(operands[0]) != 0 ? 0 : 1]);
    case Op::Switch:
      return jump(caseOf(statement, operands));
    case Op::Trap:
      return trap(Trap::User);
    default:
      return computeArithmetic(statement, operands);
  }
}

void Interpreter::computeArithmetic(const Statement& statement, Operands operands) {
  const Type from = isScalar(operands.front().type) ? operands.front().type : Type::I64;  // or else an address
  const uint64_t last = read(operands.back());
  if (isDivision(statement.op) && isInteger(from) && last == 0) return trap(Trap::DivZero);
  const uint64_t second = operands.size() > 2 ? read(operands[1]) : last;
  valueOf(statement.result.variable) =
      compute(statement.op, from, function().typeOf(statement.result), read(operands.front()), second, last);
}

// All arguments are read before any parameter is assigned, so `jump loop(b, a)` swaps.
void Interpreter::gather(Operands arguments) {
  gathered_.clear();
  for (const Operand& argument : arguments) {
    if (!isWide(argument.type)) {
      gathered_.push_back(read(argument));
      continue;
    }
    const WideBits bits = readWhole(argument);
    gathered_.insert(gathered_.end(), bits.begin(), bits.begin() + wordCountOf(argument.type));
  }
  spent_ += arguments.size() / 4;
}

void Interpreter::assignGathered(std::span<const program::Assignee> parameters) {
  std::span<const uint64_t> words = gathered_;
  for (const program::Assignee& parameter : parameters) {
    if (const Type type = function().typeOf(parameter); isWide(type)) {
      setLocal(parameter.variable, takeValue(words, type));
    } else {
      valueOf(parameter.variable) = words.front();
      words = words.subspan(1);
    }
  }
}

const program::Target& Interpreter::caseOf(const Statement& statement, Operands operands) {
  const std::span<const program::Target> targets = function().targetsOf(statement);
  const uint64_t number = read(operands[0]);
  if (operands.size() == 1) return targets[number < targets.size() - 1 ? number + 1 : 0];
  spent_ += operands.size() / 32;
  for (size_t i = 1; i < operands.size(); ++i) {
    if (operands[i].bits == number) return targets[i];
  }
  return targets[0];
}

void Interpreter::jump(const program::Target& target) {
  gather(function().argumentsOf(target));
  enterLabel(function().labels[target.label]);
}

void Interpreter::enterLabel(const program::Label& label) {
  assignGathered(function().parametersOf(label));
  frames_.back().next = label.statement;
}

// Just after a deoptimisation, a variable that only the guard reads is dead, and its value is on the operand stack.
void Interpreter::guard(const Statement& statement, Operands operands) {
  if (operandStack_.empty()) {
    if (read(operands[0]) == 0) jump(function().targetsOf(statement)[0]);
    return;
  }
  const bool holds = operandStack_[0] != 0;
  gathered_.assign(operandStack_.begin() + 1, operandStack_.end());
  operandStack_.clear();
  if (!holds) enterLabel(function().sideExitOf(statement));
}

void Interpreter::call(const Statement& statement, Operands arguments) {
  gather(arguments);
  if (callees_ == Callees::Compiled) {
    wait();
    stop_ = Stop::Calls;
  } else if (pushFrame(statement.callee, 0, false)) {
    frames_.back().next = 0;
    assignGathered(function().ownParameters());
  }
}

void Interpreter::callAt(Operands operands) {
  calleeAddress_ = addressOf(operands[0]);
  gather(operands.subspan(1));
  wait();
  stop_ = Stop::Calls;
}

void Interpreter::leave(const WideBits& result) {
  const bool hasCompiledCaller = frames_.back().hasCompiledCaller;
  popFrame();
  if (!hasCompiledCaller) return finishCall(result);
  result_ = result;
  stop_ = Stop::Returns;
}

void Interpreter::finishCall(const WideBits& result) {
  if (presentStatement().op == Op::Tail) {
    result_ = result;
    hasTailResult_ = true;
    return;
  }
  stopWaiting();
  const program::Assignee& assignee = presentStatement().result;
  if (assignee.exists()) setLocal(assignee.variable, result);
}

void Interpreter::unwindFrame() {
  const uint64_t exception = *exception_;
  if (exception == 0) return trap(Trap::Null);
  if (presentStatement().op == Op::Throw) lineOfThrow_ = line();
  if (function().caughtBy(presentStatement()) == typeAt(exception, world_->memory)) {
    stopWaiting();
    gathered_ = {exception};
    exception_.reset();
    return enterLabel(function().sideExitOf(presentStatement()));
  }
  while (locks_.size() > frames_.back().locks) unlock();
  const bool hasCompiledCaller = frames_.back().hasCompiledCaller;
  popFrame();
  if (!hasCompiledCaller) return;
  result_ = {exception};
  exception_.reset();
  stop_ = Stop::Throws;
}

Outcome Interpreter::uncaught() const {
  return {.status = Status::Trapped, .trap = Trap::Uncaught, .line = frames_.empty() ? lineOfThrow_ : line()};
}

void Interpreter::print(Operands items) {
  Output& output = world_->output;
  for (const Operand& item : items) {
    if (&item != items.data()) output.printText(" ");
    if (item.is == Operand::Is::String) {
      output.printText(function().strings[item.bits]);
    } else if (item.type == Type::F32) {
      output.printSingle(bitCast<float>(static_cast<uint32_t>(read(item))));
    } else if (item.type == Type::F64) {
      output.printDouble(bitCast<double>(read(item)));
    } else {
      output.printInteger(signExtend(read(item), widthOf(item.type)));
    }
  }
  output.printText("\n");
  if (output.overflowed()) end({.status = Status::OutputLimit});
}

void Interpreter::end(Outcome outcome) {
  outcome_ = std::move(outcome);
  if (!frames_.empty()) outcome_.line = line();
  stop_ = Stop::Ended;
}

}  // namespace spillway::interp
