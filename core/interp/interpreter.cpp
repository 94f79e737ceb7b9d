#include "core/interp/interpreter.h"

#include <algorithm>
#include <cstring>

#include "core/base/bits.h"
#include "core/base/limits.h"
#include "core/interp/arithmetic.h"
#include "core/source/flow.h"

namespace spillway::interp {
namespace {

using source::Operand;
using source::Statement;

// Where the stack runs out is up to each engine, as long as 10,000 small frames fit. A variable takes room here even if
// compiled code keeps it in a register, so this is far more than the machine's stack.
constexpr uint64_t kMaxDepth = 500'000;
constexpr uint64_t kMaxStackBytes = 256 * limits::kMebibyte;

// A function with thousands of variables may still compile to a small frame, and must then recurse as deeply here.
constexpr size_t kMostVariablesKeptWhole = 2048;

// Clearing this many bytes costs as much fuel as one statement.
constexpr uint64_t kBytesPerStep = 128;

}  // namespace

Interpreter::Interpreter(const source::Program& program, FunctionId function, std::span<const uint64_t> arguments)
    : program_(&program), gathered_(arguments.begin(), arguments.end()) {
  enter(program.functions[function]);
}

std::optional<Outcome> Interpreter::run(uint64_t fuel) {
  for (spent_ = 0; !outcome_ && spent_ < fuel; ++spent_) {
    const Statement& statement = function().statements[frames_.back().next++];
    execute(statement);
    if (outcome_ && outcome_->status == Status::Trapped) outcome_->line = statement.line;
  }
  if (outcome_) outcome_->output = output_.text();
  return outcome_;
}

void Interpreter::execute(const Statement& statement) {
  const std::span<const Operand> operands = function().operandsOf(statement);
  const std::span<const source::Target> targets = function().targetsOf(statement);
  switch (statement.op) {
    case Op::Copy:
      valueOf(statement.result.variable) = read(operands[0]);
      return;
    case Op::Select:
      valueOf(statement.result.variable) = read(operands[read(operands[0]) != 0 ? 1 : 2]);
      return;
    case Op::Len:
      valueOf(statement.result.variable) = function().variables[operands[0].variable].length;
      return;
    case Op::Slot:
      return makeArray(statement.result.variable);
    case Op::Load:
    case Op::Store:
      return accessArray(statement, operands);
    case Op::Print:
      return print(operands);
    case Op::Call:
      gather(operands);
      packFrame();
      return enter(program_->functions[statement.callee]);
    case Op::Ret:
      return leave(operands.empty() ? 0 : read(operands[0]));
    case Op::Jump:
      return jump(targets[0]);
    case Op::Br:
      return jump(targets[read(operands[0]) != 0 ? 0 : 1]);
    case Op::Switch:
      return jump(targets[read(operands[0]) < targets.size() - 1 ? read(operands[0]) + 1 : 0]);
    case Op::Trap:
      return trap(Trap::User);
    default:
      return computeArithmetic(statement, operands);
  }
}

void Interpreter::computeArithmetic(const Statement& statement, std::span<const Operand> operands) {
  const Type from = operands.front().type;
  const uint64_t last = read(operands.back());
  if (isDivision(statement.op) && isInteger(from) && last == 0) return trap(Trap::DivZero);
  valueOf(statement.result.variable) =
      compute(statement.op, from, function().typeOf(statement.result), read(operands.front()), last);
}

// All arguments are read before any parameter is assigned, so `jump loop(b, a)` swaps.
void Interpreter::gather(std::span<const Operand> arguments) {
  gathered_.clear();
  for (const Operand& argument : arguments) gathered_.push_back(read(argument));
  spent_ += arguments.size() / 4;
}

void Interpreter::assignGathered(std::span<const source::Assignee> parameters) {
  for (size_t i = 0; i < parameters.size(); ++i) valueOf(parameters[i].variable) = gathered_[i];
}

bool Interpreter::reserveStack(uint64_t bytes) {
  const uint64_t used = uint64_t{values_.size()} * sizeof(uint64_t) + arrays_.size();
  if (frames_.size() < kMaxDepth && used + bytes <= kMaxStackBytes) return true;
  trap(Trap::StackOverflow);
  return false;
}

void Interpreter::enter(const source::Function& function) {
  const uint64_t bytes = uint64_t{function.variables.size()} * sizeof(uint64_t);
  if (!reserveStack(bytes)) return;
  spent_ += bytes / kBytesPerStep;
  frames_.push_back({&function, 0, static_cast<uint32_t>(values_.size()), static_cast<uint32_t>(arrays_.size())});
  values_.resize(values_.size() + function.variables.size());
  assignGathered(function.ownParameters());
}

void Interpreter::leave(uint64_t result) {
  values_.resize(frames_.back().values);
  arrays_.resize(frames_.back().arrays);
  frames_.pop_back();
  if (frames_.empty()) {
    outcome_ = Outcome::returned(result);
    return;
  }
  unpackFrame();
  const Statement& call = function().statements[frames_.back().next - 1];
  if (call.result.exists()) valueOf(call.result.variable) = result;
}

/// The variables that the present frame's call must keep, or null if the frame is small enough to keep whole.
const std::vector<VariableId>* Interpreter::keptAcrossCall() {
  if (function().variables.size() <= kMostVariablesKeptWhole) return nullptr;
  const uint32_t call = frames_.back().next - 1;
  const auto [entry, isNew] = keptAcross_.try_emplace(&function().statements[call]);
  if (isNew) entry->second = variablesNeededAfter(function(), call);
  spent_ += function().variables.size() * sizeof(uint64_t) / kBytesPerStep;
  return &entry->second;
}

// The variables ascend, so each moves down into a place that has been read already, and back up in reverse.
void Interpreter::packFrame() {
  const std::vector<VariableId>* kept = keptAcrossCall();
  if (kept == nullptr) return;
  for (size_t i = 0; i < kept->size(); ++i) values_[frames_.back().values + i] = valueOf((*kept)[i]);
  values_.resize(frames_.back().values + kept->size());
}

void Interpreter::unpackFrame() {
  const std::vector<VariableId>* kept = keptAcrossCall();
  if (kept == nullptr) return;
  values_.resize(frames_.back().values + function().variables.size());
  for (size_t i = kept->size(); i-- > 0;) valueOf((*kept)[i]) = values_[frames_.back().values + i];
}

void Interpreter::jump(const source::Target& target) {
  const source::Label& label = function().labels[target.label];
  gather(function().argumentsOf(target));
  assignGathered(function().parametersOf(label));
  frames_.back().next = label.statement;
}

void Interpreter::makeArray(VariableId array) {
  const source::Variable& variable = function().variables[array];
  const uint64_t bytes = uint64_t{variable.length} * sizeOf(variable.type);
  spent_ += bytes / kBytesPerStep;
  if (valueOf(array) != 0) {
    std::fill_n(arrays_.data() + (valueOf(array) - 1), bytes, 0);
  } else if (reserveStack(bytes)) {
    valueOf(array) = arrays_.size() + 1;
    arrays_.resize(arrays_.size() + bytes);
  }
}

void Interpreter::accessArray(const Statement& statement, std::span<const Operand> operands) {
  const source::Variable& array = function().variables[operands[0].variable];
  const uint64_t index = read(operands[1]);
  if (index >= array.length) return trap(Trap::Bounds);
  const size_t size = sizeOf(array.type);
  uint8_t* element = arrays_.data() + (valueOf(operands[0].variable) - 1) + index * size;
  uint64_t bits = 0;
  if (statement.op == Op::Store) {
    bits = read(operands[2]);
    std::memcpy(element, &bits, size);
  } else {
    std::memcpy(&bits, element, size);
    valueOf(statement.result.variable) = bits;
  }
}

void Interpreter::print(std::span<const Operand> items) {
  for (const Operand& item : items) {
    if (&item != items.data()) output_.printText(" ");
    if (item.is == Operand::Is::String) {
      output_.printText(function().strings[item.bits]);
    } else if (item.type == Type::F32) {
      output_.printSingle(bitCast<float>(static_cast<uint32_t>(read(item))));
    } else if (item.type == Type::F64) {
      output_.printDouble(bitCast<double>(read(item)));
    } else {
      output_.printInteger(signExtend(read(item), widthOf(item.type)));
    }
  }
  output_.printText("\n");
  if (output_.overflowed()) outcome_ = Outcome{.status = Status::OutputLimit};
}

}  // namespace spillway::interp
