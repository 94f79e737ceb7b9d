#include <algorithm>
#include <unordered_map>
#include <vector>

#include "core/lower/selector.h"

namespace spillway::lower {
namespace {

using lir::StateValue;

SafepointKind safepointKindOf(const ssa::Function& function, ValueId safepoint) {
  const ssa::FrameState& frame = function.viewOf(function.stateOf(safepoint)).frame;
  switch (function.opOf(safepoint)) {
    case Op::Call:
    case Op::CallAt:
      return SafepointKind::Call;
    case Op::Collect:
      return SafepointKind::Collect;
    case Op::New:
    case Op::NewArray:
      return SafepointKind::Allocation;
    default:
      if (frame.rethrows) return SafepointKind::Throw;
      return frame.stackSize > 0 ? SafepointKind::Guard : SafepointKind::Deopt;
  }
}

/// Flattens a chain of states into the tables of one safepoint.
class StateRecorder {
 public:
  StateRecorder(Selector& selector, ValueId safepoint) : s_(selector), kind_(safepointKindOf(s_.ssa, safepoint)) {
    for (ValueId state = s_.ssa.stateOf(safepoint); state != kNo<ValueId>; state = chain_.back().caller) {
      chain_.push_back(s_.ssa.viewOf(state));
      locksOutside_ += chain_.back().frame.lockCount;
    }
    for (const ValueId snapshot : chain_[0].snapshots) snapshots_.emplace(s_.ssa.operand(snapshot, 0), snapshot);
    keepsLocals_ = needsLocals();
  }

  lir::Safepoint record() {
    const size_t firstFrame = s_.lir.stateFrames.size();
    const size_t firstObject = s_.lir.stateObjects.size();
    const size_t firstValue = s_.lir.stateValues.size();
    for (const ssa::StateView& state : chain_) recordFrame(state);
    // An object's fields may lead to more.
    for (size_t next = 0; next < objects_.size(); ++next) recordObject(objects_[next]);
    return {kind_, keepsLocals_ && chain_[0].frame.hasLocals, Slice::since(firstFrame, s_.lir.stateFrames),
            Slice::since(firstObject, s_.lir.stateObjects), Slice::since(firstValue, s_.lir.stateValues)};
  }

 private:
  // An inlined call's state has its locals for the sake of a guard within, and another call within can do without.
  bool needsLocals() const {
    const auto catches = [](const ssa::StateView& state) { return state.frame.catches != Type::None; };
    const bool resumes = kind_ == SafepointKind::Guard || kind_ == SafepointKind::Deopt;
    const bool mayCatch = kind_ == SafepointKind::Call || kind_ == SafepointKind::Throw;
    return s_.options.opt < 2 || s_.options.locals == Locals::Stack || resumes ||
           (mayCatch && std::any_of(chain_.begin(), chain_.end(), catches));
  }

  void recordFrame(const ssa::StateView& state) {
    const size_t first = s_.lir.stateValues.size();
    if (keepsLocals_) recordLocals(state);
    const uint32_t localCount = Slice::since(first, s_.lir.stateValues).count;
    for (const ValueId operand : state.stack) recordValue(operand, 0);
    locksOutside_ -= state.frame.lockCount;
    for (uint32_t i = 0; i < state.locks.size(); ++i)
      recordValue(state.locks[i], indexOf(s_.lockSlot(locksOutside_ + i)));
    const ssa::FrameState& frame = state.frame;
    s_.lir.stateFrames.push_back({frame.function, frame.bci, frame.rethrows, frame.catches,
                                  Slice::since(first, s_.lir.stateValues), localCount, frame.stackSize});
  }

  void recordLocals(const ssa::StateView& state) {
    for (size_t i = 0; i < state.locals.size(); ++i)
      recordValue(state.locals[i], indexOf(s_.ssa.variables[state.variables[i]].original));
    for (const VariableId variable : state.inFrame) {
      const ssa::Variable& info = s_.ssa.variables[variable];
      s_.lir.stateValues.push_back(
          {StateValue::Is::Slot, info.type, indexOf(s_.slotOf(variable)), indexOf(info.original)});
    }
  }

  void recordObject(ValueId object) {
    const ValueId snapshot = snapshots_.at(object);
    const std::vector<uint32_t>& offsets = s_.ssa.snapshots[s_.ssa.values[snapshot].detail];
    const size_t first = s_.lir.stateValues.size();
    for (size_t i = 0; i < offsets.size(); ++i) recordValue(s_.ssa.operand(snapshot, i + 1), offsets[i]);
    s_.lir.stateObjects.push_back(
        {s_.ssa.typeOf(object), s_.ssa.values[object].detail, Slice::since(first, s_.lir.stateValues)});
  }

  void recordValue(ValueId value, uint32_t subject) {
    StateValue recorded = {StateValue::Is::Constant, s_.ssa.typeOf(value), indexOf(Selector::resultOf(value)), subject};
    if (s_.ssa.opOf(value) == Op::Virtual) {
      const auto [entry, isNew] = objectNumbers_.try_emplace(value, objects_.size());
      if (isNew) objects_.push_back(value);
      recorded.is = StateValue::Is::Virtual;
      recorded.index = entry->second;
    } else if (!s_.ssa.isConstant(value)) {
      recorded.is = StateValue::Is::Operand;
      recorded.index = s_.lir.instructions.back().operands.count++;
      s_.lir.operands.push_back({s_.wanted(value), lir::Access::Use, lir::Constraint::Kept});
    }
    s_.lir.stateValues.push_back(recorded);
  }

  Selector& s_;
  SafepointKind kind_;
  bool keepsLocals_ = false;
  std::vector<ssa::StateView> chain_;
  uint32_t locksOutside_ = 0;  // of the frames that have yet to be recorded
  std::unordered_map<ValueId, ValueId> snapshots_;
  std::unordered_map<ValueId, uint32_t> objectNumbers_;
  std::vector<ValueId> objects_;
};

}  // namespace

void attachState(Selector& s, ValueId value) {
  const lir::Safepoint safepoint = StateRecorder(s, value).record();
  s.lir.instructions.back().safepoint = s.lir.safepoints.add(safepoint);
}

void lowerDeoptimise(Selector& s, ValueId value) {
  s.add(Opcode::CallRuntime).target = static_cast<uint32_t>(RuntimeEntry::Deoptimise);
  attachState(s, value);
}

}  // namespace spillway::lower
