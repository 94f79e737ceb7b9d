#include "core/emit/safepoint_table.h"

#include "core/frame/reference_map_builder.h"

namespace spillway::emit {
namespace {

using lir::StateValue;
using Is = RecordedValue::Is;

class TableWriter {
 public:
  TableWriter(const lir::Function& function, const regalloc::Allocation& allocation, const FrameLayout& frame)
      : function_(function),
        allocation_(allocation),
        frame_(frame),
        table_{.frames = function.stateFrames, .objects = function.stateObjects} {
    table_.values.resize(function.stateValues.size());
  }

  void add(const lir::Instruction& instruction, uint32_t returnOffset) {
    const lir::Safepoint& safepoint = function_.safepoints[instruction.safepoint];
    for (uint32_t i = safepoint.values.first; i < safepoint.values.end(); ++i)
      table_.values[i] = place(function_.stateValues[i], instruction);
    for (const FrameRecord& record : safepoint.frames.of(table_.frames)) {
      for (RecordedValue& lock : record.locks().of(table_.values)) lock.subject = offsetOf(lir::SlotId{lock.subject});
    }
    table_.safepoints.push_back({returnOffset, safepoint.kind, safepoint.hasLocals, mapAt(instruction.safepoint),
                                 safepoint.frames, safepoint.objects});
  }

  SafepointTable finish() { return std::move(table_); }

 private:
  uint32_t offsetOf(lir::SlotId slot) const { return static_cast<uint32_t>(frame_.offsets[slot]); }

  RecordedValue place(const StateValue& value, const lir::Instruction& instruction) {
    const auto at = [&](Is is, uint32_t index, Reg reg = Reg::None) {
      return RecordedValue{is, reg, value.type, index, value.subject};
    };
    switch (value.is) {
      case StateValue::Is::Constant:
        table_.constants.push_back(function_.vregs[lir::VReg{value.index}].bits);
        return at(Is::Constant, static_cast<uint32_t>(table_.constants.size() - 1));
      case StateValue::Is::Slot: {
        const lir::SlotId slot{value.index};
        return at(isForArray(function_.slots[slot].role) ? Is::StackArray : Is::Slot, offsetOf(slot));
      }
      case StateValue::Is::Virtual:
        return at(Is::Virtual, value.index);
      case StateValue::Is::Operand:
        break;
    }
    const lir::Location location = allocation_.operands[instruction.operands.first + value.index];
    return location.isSlot() ? at(Is::Slot, offsetOf(location.slot())) : at(Is::Register, 0, location.reg());
  }

  // With locals=stack a variable's slot is none of the allocator's business, and only the state says that it is live.
  ReferenceMap mapAt(lir::SafepointId safepoint) {
    ReferenceMapBuilder map = frame_.map.startReferenceMap(table_.referenceSlots);
    for (const lir::Location location : allocation_.references[safepoint]) {
      location.isSlot() ? map.addSlot(offsetOf(location.slot())) : map.addRegister(location.reg());
    }
    for (const StateValue& value : function_.safepoints[safepoint].values.of(function_.stateValues)) {
      if (value.is == StateValue::Is::Slot && isReference(value.type)) map.addSlot(offsetOf(lir::SlotId{value.index}));
    }
    return map.finish();
  }

  const lir::Function& function_;
  const regalloc::Allocation& allocation_;
  const FrameLayout& frame_;
  SafepointTable table_;
};

}  // namespace

SafepointTable recordSafepoints(const lir::Function& function, const regalloc::Allocation& allocation,
                                const FrameLayout& frame, const Code& code) {
  const std::vector<uint32_t>& offsets = code.machine.instructionOffsets;
  TableWriter writer(function, allocation, frame);
  for (const SafepointSite& site : code.safepoints) {
    const size_t end = site.call + 1 < offsets.size() ? offsets[site.call + 1] : code.machine.code.size();
    writer.add(function.instructions[site.instruction], static_cast<uint32_t>(end));
  }
  return writer.finish();
}

}  // namespace spillway::emit
