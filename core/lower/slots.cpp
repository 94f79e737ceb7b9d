// The start and the end of a slot's life.

#include <bit>

#include "core/base/bits.h"
#include "core/lower/selector.h"
#include "core/meta/slot_record.h"

namespace spillway::lower {
namespace {

using namespace lir;

// The room is aligned as the stack is, so this rounds up.
void findAlignedStart(Selector& s, VReg out, SlotId room) {
  const int32_t alignment = s.lir.slots[room].alignment;
  const VReg beyond = s.temporary(Kind::Qword);
  s.add(Mnemonic::Lea, {def(beyond, 8), inSlot(room, 8, alignment - int32_t{kStackAlignment})});
  s.add(Mnemonic::And, {defReusing(out, beyond, 8), immediate(-alignment)});
}

/// No stack has room for as many elements as this gives at most, and their size cannot wrap.
VReg checkedCount(Selector& s, ValueId length) {
  const VReg count = s.inRegister(length);
  s.add(Mnemonic::Cmp, {use(count, 8), immediate(0)});
  s.trapIf(Condition::L, RuntimeEntry::TrapNegativeLength);
  if (s.ssa.opOf(length) == Op::Sext) return count;
  const VReg capped = s.temporary(Kind::Qword);
  s.add(Mnemonic::Cmp, {use(count, 8), immediate(INT32_MAX)});
  s.add(Mnemonic::Cmovcc, {defReusing(capped, s.constant(Kind::Qword, INT32_MAX), 8), use(count, 8)}).test = {
      Condition::Le};
  return capped;
}

void makeAtRunTime(Selector& s, ValueId value, const ssa::Variable& variable, SlotId record) {
  const VReg out = Selector::resultOf(value);
  const VReg count = checkedCount(s, s.ssa.operand(value, 0));
  const int shift = std::countr_zero(sizeOf(variable.type));
  const VReg bytes = shift == 0 ? count : s.temporary(Kind::Qword);
  s.add(Mnemonic::Mov, {inSlot(record, 8, SlotRecord::kLengthOffset), use(count, 8)});
  if (shift > 0) s.add(Mnemonic::Shl, {defReusing(bytes, count, 8), immediate(shift)});
  s.add(Opcode::GrowStack, {earlyDef(out, 8), use(bytes, 8), earlyDef(s.temporary(Kind::Qword), 8), inSlot(record, 8)});
  s.add(Mnemonic::Mov, {inSlot(record, 8, SlotRecord::kAddressOffset), use(out, 8)});
  if (!variable.slot.startsUnset) fillWithStringStore(s, out, s.constant(Kind::Dword, 0), bytes);
  s.lir.growsStack = true;
}

}  // namespace

// An array has whole words of the frame, so clearing may run to the end of the last.
void lowerSlot(Selector& s, ValueId value) {
  const VariableId id = s.ssa.values[value].frameVariable();
  const ssa::Variable& variable = s.ssa.variables[id];
  const SlotId slot = s.slotOf(id);
  if (variable.slot.hasRunTimeLength) return makeAtRunTime(s, value, variable, slot);
  const VReg out = Selector::resultOf(value);
  const bool isAligned = s.lir.slots[slot].role == SlotRole::AlignedArray;
  if (isAligned) findAlignedStart(s, out, slot);
  if (!variable.slot.startsUnset) {
    fillMemory(s, isAligned ? inObject(out, 8, 0) : inSlot(slot, 8), 0,
               roundUp<uint64_t>(uint64_t{*variable.arrayLength} * sizeOf(variable.type), 8));
  }
  if (!isAligned && s.isWanted(value)) s.add(Mnemonic::Lea, {def(out, 8), inSlot(slot, 8)});
}

void lowerRelease(Selector& s, ValueId value) {
  const VariableId variable = s.ssa.values[value].frameVariable();
  if (s.ssa.variables[variable].slot.hasRunTimeLength) s.add(Opcode::ShrinkStack, {inSlot(s.slotOf(variable), 8)});
}

// Read as unsigned, a negative index is too large.
void lowerIndexCheck(Selector& s, ValueId value) {
  const bool isLengthFirst = s.ssa.isConstant(s.ssa.operand(value, 0));
  const VReg first = s.inRegister(s.ssa.operand(value, isLengthFirst ? 1 : 0));
  s.add(Mnemonic::Cmp, {use(first, 4), s.registerMemoryOrImmediate(s.ssa.operand(value, isLengthFirst ? 0 : 1), 4)});
  s.trapIf(isLengthFirst ? Condition::Be : Condition::Ae, RuntimeEntry::TrapBounds);
}

}  // namespace spillway::lower
