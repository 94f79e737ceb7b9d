#include "core/locate/tracker.h"

#include <algorithm>
#include <vector>

namespace spillway::locate {

Tracker::Tracker(const Compiled& compiled, object::Chronicle& chronicle)
    : values(compiled.function, chronicle),
      known(compiled.function, values),
      function_(compiled.function),
      trails_(function_.trails),
      allocation_(compiled.allocation),
      homes_(trails_.localCount, kNo<lir::SlotId>) {
  for (const lir::SlotId id : function_.slots.ids()) {
    const lir::Slot& slot = function_.slots[id];
    if (slot.role == SlotRole::Local || isForArray(slot.role)) homes_[lir::localIn(slot)] = id;
  }
}

ValueId Tracker::valueOf(lir::VReg name) {
  if (name == kNo<lir::VReg>) return ValueId::Unknown;
  if (const auto* constant = trails_.meaningOf<TrailConstant>(name)) {
    const bool isInRegister = indexOf(name) < function_.vregs.size() && known[name] != ValueId::Unknown;
    return isInRegister ? known[name] : values.of(*constant);
  }
  if (const auto* address = trails_.meaningOf<lir::FixedAddress>(name))
    return known[name] != ValueId::Unknown ? known[name] : values.of(*address);
  return function_.vregs[name].isConstant ? values.of(name) : known[name];
}

bool Tracker::isStackArray(LocalId local) const {
  return homes_[local] != kNo<lir::SlotId> && isForArray(function_.slots[homes_[local]].role);
}

void Tracker::enterFunction() {
  known.restore({});
  resetFrame(kOwnFrame, ValueId::Unassigned);
  for (size_t i = 0; i < trails_.parameters.size(); ++i) receive(i);
}

// Even one that nothing uses is there until it is overwritten.
void Tracker::receive(size_t parameter) {
  const auto [local, vreg] = trails_.parameters[parameter];
  if (function_.call.arguments[parameter].isAggregate) return known.set(local, ValueId::Unknown);
  const bool isByAddress = function_.call.arguments[parameter].isByAddress;
  const ValueId arriving = values.add(isByAddress ? Values::Info{.addressOf = local} : values[values.of(vreg)]);
  known.set(Knowledge::placeOf(function_.parameters[parameter]), arriving);
  const object::Location pointee = {.is = object::Location::Is::Memory, .base = arriving};
  known.set(vreg, isByAddress ? values.addFixed({function_.vregs[vreg].kind}, pointee) : arriving);
  known.set(local, known[vreg]);
}

void Tracker::pass(Step step) {
  const Point& point = trails_.points[step.point];
  if (!step.isEnd) return start(point);
  for (uint32_t index = point.writes.first; index < point.writes.end(); ++index) write(index, step.point);
}

void Tracker::start(const Point& point) {
  if (point.isSpeculated) return;
  if (point.is == Point::Is::Entry && point.site.frame != kOwnFrame) enterInlined(point);
  if (point.is == Point::Is::Return) resetFrame(point.callee, ValueId::Unknown);
  for (uint32_t index = point.reads.first; index < point.reads.end(); ++index) read(index);
}

// The arguments are there before any code has put them where the parameters live.
void Tracker::enterInlined(const Point& entry) {
  resetFrame(entry.site.frame, ValueId::Unassigned);
  for (const auto& [parameter, argument] : entry.writes.of(trails_.bindings)) known.set(parameter, valueOf(argument));
}

void Tracker::resetFrame(FrameId frame, ValueId value) {
  const Slice locals = trails_.frames[frame].locals;
  for (uint32_t local = locals.first; local < locals.end(); ++local) known.set(LocalId{local}, value);
}

// A read can only add to what is known.
void Tracker::read(uint32_t index) {
  const auto [local, name] = trails_.bindings[index];
  if (homes_[local] != kNo<lir::SlotId>) {
    if (known[local] == ValueId::Unknown) renewHome(index);
  } else if (const ValueId value = valueOf(name); value != ValueId::Unknown) {
    known.set(local, value);
  }
}

void Tracker::write(uint32_t index, PointId point) {
  const auto [local, name] = trails_.bindings[index];
  const bool isCertain = !trails_.points[point].isSpeculated;
  if (local == kNo<LocalId>) return renewObject(index, isCertain);
  if (!isCertain) return known.set(local, ValueId::Unknown);
  const bool isReleased = isStackArray(local) && name != kNo<lir::VReg>;
  if (isReleased) return known.set(local, ValueId::Unassigned);
  if (homes_[local] != kNo<lir::SlotId>) return renewHome(index);
  if (trails_.mergedAt(point, name) != nullptr) known.set(name, values.of(name));
  known.set(local, valueOf(name));
}

// The slot gets a value of its own, so that it is never taken for that of another variable which happens to be equal.
void Tracker::renewHome(uint32_t index) {
  const auto [local, name] = trails_.bindings[index];
  const lir::Slot& home = function_.slots[homes_[local]];
  if (isStackArray(local)) return known.set(local, values.ofArray(homes_[local]));
  known.set(local, values.ofBinding(index, {home.kind, home.holdsReference}));
  known.set(Knowledge::placeOf(homes_[local]), known[local]);
}

// A variable that still has the object of an earlier round is left with a value that no place holds.
void Tracker::renewObject(uint32_t index, bool isCertain) {
  const lir::VReg name = trails_.bindings[index].value;
  const ValueId identity = isCertain ? values.ofBinding(index, {Kind::Qword, true}) : ValueId::Unknown;
  known.set(name, identity);
  known.set(known.placeOf(*trails_.meaningOf<VirtualId>(name)), identity);
}

void Tracker::make(const regalloc::Move& move) {
  const PlaceId to = Knowledge::placeOf(move.to);
  if (move.from.isConstant()) return known.set(to, values.of(move.from.constant()));
  const PlaceId from = Knowledge::placeOf(move.from);
  const ValueId moved = known[from];
  if (move.is == regalloc::Move::Is::Exchange) known.set(from, known[to]);
  known.set(to, moved);
}

void Tracker::clobber(uint32_t index) {
  const lir::Instruction& instruction = function_.instructions[index];
  for (const Reg reg : instruction.clobbers) known.set(Knowledge::placeOf(reg), ValueId::Unknown);
  if (instruction.writesMemory() && instruction.memory.slot != kNo<lir::SlotId>)
    known.set(Knowledge::placeOf(instruction.memory.slot), ValueId::Unknown);
  // Nothing moves at a guard that holds.
  if (instruction.safepoint != kNo<lir::SafepointId> && instruction.opcode != lir::Opcode::Guard)
    collectAt(instruction.safepoint);
}

void Tracker::collectAt(lir::SafepointId safepoint) {
  std::vector<PlaceId> roots;
  for (const lir::Location root : allocation_.references[safepoint]) roots.push_back(Knowledge::placeOf(root));
  for (const lir::StateValue& value : function_.safepoints[safepoint].values.of(function_.stateValues)) {
    if (value.is == lir::StateValue::Is::Slot) roots.push_back(Knowledge::placeOf(lir::SlotId{value.index}));
  }
  std::sort(roots.begin(), roots.end());
  known.keepReferencesOnlyIn(roots);
}

void Tracker::define(uint32_t index) {
  const lir::Instruction& instruction = function_.instructions[index];
  for (uint32_t i = instruction.operands.first; i < instruction.operands.end(); ++i) {
    const lir::Operand& operand = function_.operands[i];
    if (operand.access == lir::Access::Use) continue;
    const PlaceId place = Knowledge::placeOf(allocation_.operands[i]);
    const bool hasArrived = instruction.opcode == lir::Opcode::Entry && known[place] != ValueId::Unknown;
    const ValueId value = hasArrived ? known[place] : valueDefinedAs(operand.vreg);
    known.set(operand.vreg, value);
    known.set(place, value);
  }
}

ValueId Tracker::valueDefinedAs(lir::VReg vreg) {
  ValueId value = ValueId::Unknown;
  if (const auto* alias = trails_.meaningOf<lir::Alias>(vreg)) value = known[alias->original];
  if (const auto* load = trails_.meaningOf<lir::LocalLoad>(vreg)) value = known[Knowledge::placeOf(load->slot)];
  return value != ValueId::Unknown ? value : values.of(vreg);
}

void Tracker::leave(lir::BlockId block) {
  if (function_.successors[block].size() != 1) return;
  const std::span<const lir::Phi> phis = function_.phisOf(function_.successors[block][0]);
  std::vector<ValueId> inputs;
  for (const lir::Phi& phi : phis) inputs.push_back(valueOf(function_.inputFrom(block, phi)));
  for (size_t i = 0; i < phis.size(); ++i) known.set(phis[i].result, inputs[i]);
}

}  // namespace spillway::locate
