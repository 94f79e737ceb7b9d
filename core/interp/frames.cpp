#include <algorithm>

#include "core/base/limits.h"
#include "core/interp/interpreter.h"
#include "core/program/live_variables.h"

namespace spillway::interp {
namespace {

// Where the stack runs out is up to each engine, as long as 10,000 small frames fit. A variable takes room here even if
// compiled code keeps it in a register, so this is far more than the machine's stack.
constexpr uint64_t kMaxDepth = 500'000;
constexpr uint64_t kMaxStackBytes = 256 * uint64_t{limits::kMebibyte};

// A function with thousands of variables may still compile to a small frame, and must then recurse as deeply here.
constexpr size_t kMostVariablesKeptWhole = 2048;

}  // namespace

bool Interpreter::reserveStack(uint64_t bytes) {
  if (frames_.size() < kMaxDepth && bytesUsed() + bytes <= kMaxStackBytes) return true;
  trap(Trap::StackOverflow);
  return false;
}

bool Interpreter::pushFrame(FunctionId function, uint32_t statement, bool hasCompiledCaller) {
  const program::Function& callee = program_->functions[function];
  const uint64_t bytes = uint64_t{callee.variables.size()} * sizeof(uint64_t);
  if (!reserveStack(bytes)) return false;
  if (!hasCompiledCaller) wait();
  spent_ += bytes / kBytesPerStep;
  frames_.push_back({&callee, statement + 1, static_cast<uint32_t>(values_.size()),
                     static_cast<uint32_t>(arrays_.size()), static_cast<uint32_t>(locks_.size()), hasCompiledCaller});
  values_.resize(values_.size() + callee.variables.size());
  return true;
}

void Interpreter::popFrame() {
  lastLeft_ = &function();
  values_.resize(frames_.back().values);
  arrays_.resize(frames_.back().arrays);
  frames_.pop_back();
  if (!stackUses_.empty() && stackUses_.back().depth == frames_.size()) stackUses_.pop_back();
}

void Interpreter::repeatStatement(std::span<const uint64_t> operandStack) {
  --frames_.back().next;
  isRepeating_ = true;
  operandStack_.assign(operandStack.begin(), operandStack.end());
}

const Interpreter::Needs& Interpreter::needsOf(const Frame& frame) const {
  const program::Function& source = *frame.function;
  const auto [entry, isNew] = needs_->try_emplace(&source.statements[frame.next - 1]);
  Needs& needs = entry->second;
  if (!isNew) return needs;

  const std::vector<VariableId> live = program::liveAcross(source, frame.next - 1);
  for (const VariableId variable : source.variables.ids()) {
    const program::Variable& info = source.variables[variable];
    if (!info.isStackArray && !isWide(info.type) && !std::binary_search(live.begin(), live.end(), variable)) continue;
    if (isReference(info.type)) needs.references.push_back(static_cast<uint32_t>(needs.kept.size()));
    needs.kept.push_back(variable);
  }
  return needs;
}

// The variables ascend, so each moves down into a place that has been read already, and back up in reverse.
void Interpreter::wait() {
  Frame& frame = frames_.back();
  if (std::exchange(frame.isWaiting, true)) return;
  frame.isPacked = function().variables.size() > kMostVariablesKeptWhole;
  if (!frame.isPacked) return;
  const std::vector<VariableId>& kept = needsOf(frame).kept;
  for (size_t i = 0; i < kept.size(); ++i) values_[frame.values + i] = valueOf(kept[i]);
  values_.resize(frame.values + kept.size());
  spent_ += function().variables.size() * sizeof(uint64_t) / kBytesPerStep;
}

void Interpreter::stopWaiting() {
  Frame& frame = frames_.back();
  frame.isWaiting = false;
  if (!std::exchange(frame.isPacked, false)) return;
  const std::vector<VariableId>& kept = needsOf(frame).kept;
  values_.resize(frame.values + function().variables.size());
  for (size_t i = kept.size(); i-- > 0;) valueOf(kept[i]) = values_[frame.values + i];
}

// Every frame is in the middle of a call, a `new` or a `collect`. A dead variable is no root, or it would keep
// garbage that compiled code does not.
void Interpreter::updateRoots(Collector& collector) {
  for (const Frame& frame : frames_) {
    const Needs& needs = needsOf(frame);
    for (const uint32_t place : needs.references) {
      collector.update(values_[frame.values + (frame.isPacked ? place : indexOf(needs.kept[place]))]);
    }
  }
  for (uint64_t& owner : locks_) collector.update(owner);
  spent_ += frames_.size();
}

Interpreter::Position Interpreter::positionAt(size_t depth) const {
  const Frame& frame = frames_[depth];
  const bool isInnermost = depth + 1 == frames_.size();
  if (isInnermost && isRepeating_) return {idOf(*frame.function), frame.next, true, frame.hasCompiledCaller};
  const bool hasStarted = frame.isWaiting || (isInnermost && (exception_ || stop_ == Stop::Ended));
  return {idOf(*frame.function), frame.next - (hasStarted ? 1 : 0), hasStarted, frame.hasCompiledCaller};
}

Type Interpreter::caughtAt(size_t depth) const {
  const program::Function& source = *frames_[depth].function;
  return source.caughtBy(source.statements[positionAt(depth).statement]);
}

Interpreter::FrameView Interpreter::frameAt(size_t depth) const {
  const Frame& frame = frames_[depth];
  const program::Function& source = *frame.function;
  const bool isInnermost = depth + 1 == frames_.size();
  const size_t locksEnd = isInnermost ? locks_.size() : frames_[depth + 1].locks;
  FrameView view = {positionAt(depth)};
  if (isInnermost) view.stack = operandStack_;
  view.locks = std::span(locks_).subspan(frame.locks, locksEnd - frame.locks);
  if (!frame.hasLocals) return view;
  // A statement that traps has had no effect, so its operands are still there.
  const bool hasTrapped = isInnermost && stop_ == Stop::Ended && !exception_;
  const auto findLive = view.hasStarted && !hasTrapped ? program::liveAcross : program::liveBefore;
  for (const VariableId variable : findLive(source, view.statement)) {
    const uint64_t bits = values_[frame.values + placeOf(variable, frame)];
    const program::Variable& info = source.variables[variable];
    if (!info.isStackArray) {
      view.locals.emplace_back(variable, wholeOf(bits, info.type));
    } else if (bits != 0 && !isOnGuestStack(info)) {
      view.arrays.emplace_back(variable, elementsAt(depth, variable));
    } else if (bits != 0 && info.slot.hasRunTimeLength) {
      view.guestSlots.emplace_back(variable, guestSlotOf(bits));
    }
  }
  for (const VariableId variable : source.variables.ids()) {
    const program::Variable& info = source.variables[variable];
    if (!info.isAddressTaken || info.slot.hasRunTimeLength) continue;
    if (const uint64_t held = values_[frame.values + placeOf(variable, frame)])
      view.guestSlots.emplace_back(variable, guestSlotOf(held));
  }
  return view;
}

WideBits Interpreter::assignedTo(VariableId variable) const {
  return wholeOf(values_[frames_.back().values + indexOf(variable)], function().variables[variable].type);
}

std::span<const uint8_t> Interpreter::elementsAt(size_t depth, VariableId array) const {
  const Frame& frame = frames_[depth];
  const program::Variable& info = frame.function->variables[array];
  const uint64_t held = values_[frame.values + placeOf(array, frame)];
  if (held == 0 || isOnGuestStack(info)) return {};
  return std::span(arrays_).subspan(static_cast<size_t>(held - 1), size_t{info.length} * sizeOf(info.type));
}

size_t Interpreter::placeOf(VariableId variable, const Frame& frame) const {
  if (!frame.isPacked) return indexOf(variable);
  const std::vector<VariableId>& kept = needsOf(frame).kept;
  return std::lower_bound(kept.begin(), kept.end(), variable) - kept.begin();
}

}  // namespace spillway::interp
