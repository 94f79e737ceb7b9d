#include "core/lower/selector.h"
#include "core/meta/counters.h"
#include "core/meta/object_layout.h"

namespace spillway::lower {
namespace {

using namespace lir;

void finishAllocation(Selector& s, ValueId value, NewObject object) {
  s.lir.instructions.back().target = static_cast<uint32_t>(s.lir.newObjects.size());
  s.lir.newObjects.push_back(object);
  s.lir.makesCalls = true;
  attachState(s, value);
}

void allocateFixed(Selector& s, ValueId value, NewObject object) {
  s.add(Opcode::Allocate, {earlyDef(Selector::resultOf(value), 8), earlyDef(s.temporary(Kind::Qword), 8)});
  finishAllocation(s, value, object);
}

// It may come to `rep stosb`, which has its own registers.
void allocateArray(Selector& s, ValueId value, ValueId length) {
  const VReg count = s.extended(length, 8, Extension::Zero);
  if (s.ssa.values[value].checksBounds) {
    s.add(Mnemonic::Cmp, {use(count, 4), immediate(0)});
    s.trapIf(Condition::L, RuntimeEntry::TrapNegativeLength);
  }
  // Of three registers that leaves one, so the length then has a register of its own too.
  const lir::Spec inRegister = s.options.regs < 4 ? useFixed(count, Reg::R11, 8) : use(count, 8);
  s.add(Opcode::AllocateArray, {earlyDef(Selector::resultOf(value), 8), inRegister}).clobbers = {Reg::Rax, Reg::Rcx,
                                                                                                 Reg::Rdi};
  finishAllocation(s, value, {s.ssa.typeOf(value)});
}

Spec markWordOf(Selector& s, ValueId locking) {
  return inObject(s.inRegister(s.ssa.operand(locking, 0)), 8, kMarkOffset);
}

Spec slotOfLock(Selector& s, ValueId locking) { return inSlot(s.lockSlot(s.ssa.values[locking].detail), 8); }

void copyWord(Selector& s, const Spec& to, const Spec& from) {
  const VReg word = s.temporary(Kind::Qword);
  s.add(Mnemonic::Mov, {def(word, 8), from});
  s.add(Mnemonic::Mov, {to, use(word, 8)});
}

}  // namespace

void lowerNew(Selector& s, ValueId value) {
  const Type type = s.ssa.typeOf(value);
  if (!isArray(type)) return allocateFixed(s, value, {type, 0, s.ssa.values[value].detail});
  const ValueId length = s.ssa.operand(value, 0);
  const uint64_t size = s.ssa.isConstant(length) ? sizeOfArray(type, s.ssa.bitsOf(length)) : UINT64_MAX;
  if (size >= kElementsOffset + kLeastBulkInit) return allocateArray(s, value, length);
  allocateFixed(s, value, {type, static_cast<uint32_t>(s.ssa.bitsOf(length)), static_cast<uint32_t>(size)});
}

void lowerCollect(Selector& s, ValueId value) {
  s.add(Opcode::CallRuntime).target = static_cast<uint32_t>(RuntimeEntry::Collect);
  s.lir.makesCalls = true;
  attachState(s, value);
}

// As in HotSpot, the lock's slot keeps the mark word that it displaces, and unlocking puts that back.
void lowerLock(Selector& s, ValueId value) {
  const Spec mark = markWordOf(s, value);
  copyWord(s, slotOfLock(s, value), mark);
  s.add(Mnemonic::Add, {mark, immediate(1)});
}

void lowerUnlock(Selector& s, ValueId value) {
  const Spec mark = markWordOf(s, value);
  copyWord(s, mark, slotOfLock(s, value));
}

}  // namespace spillway::lower
