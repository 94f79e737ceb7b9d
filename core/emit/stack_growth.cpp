// Slots of run-time length. They lie between the frame and its outgoing area, which moves down with rsp.

#include <algorithm>

#include "core/base/bits.h"
#include "core/emit/emitter.h"
#include "core/meta/runtime_entry.h"
#include "core/meta/slot_record.h"

namespace spillway::emit {
namespace {

using amd64::imm;
using amd64::mem;
using amd64::reg;

Operand earlierRspOf(Emitter& e) {
  Operand word = e.operandFor(e.instruction().memory.slot, 8);
  word.address.displacement += SlotRecord::kEarlierRspOffset;
  return word;
}

void touch(Emitter& e, const Operand& address) { e.emit(Mnemonic::Test, {mem({address.reg}, 4), reg(Reg::Rax, 4)}); }

// No two touches are more than a page apart, so they cannot step over the guard page. The comparison is signed, since
// the bottom may be below zero.
void probeDownTo(Emitter& e, const Operand& bottom, const Operand& cursor) {
  const Label loop = e.newLabel();
  e.provenance().purpose = Purpose::Probe;
  e.emit(Mnemonic::Mov, {cursor, reg(Reg::Rsp)});
  e.bind(loop);
  touch(e, cursor);
  e.emit(Mnemonic::Sub, {cursor, imm(kPageSize)});
  e.emit(Mnemonic::Cmp, {cursor, bottom});
  e.jumpIf(Condition::G, loop);
  touch(e, bottom);
}

}  // namespace

void emitGrowStack(Emitter& emitter) {
  const Operand out = emitter.argument(0);
  const FrameLayout& frame = emitter.frame;
  const uint32_t alignment =
      std::max<uint32_t>(emitter.function.slots[emitter.instruction().memory.slot].alignment, frame.stackAlignment);
  const uint32_t outgoing = roundUp(frame.outgoingSize, frame.stackAlignment);
  emitter.provenance().purpose = Purpose::GrowStack;
  emitter.emit(Mnemonic::Mov, {earlierRspOf(emitter), reg(Reg::Rsp)});
  emitter.provenance().slot = kNo<lir::SlotId>;
  emitter.emit(Mnemonic::Lea,
               {out, mem({.base = Reg::Rsp, .displacement = static_cast<int32_t>(frame.outgoingSize)}, 8)});
  emitter.emit(Mnemonic::Sub, {out, emitter.argument(1)});
  emitter.emit(Mnemonic::And, {out, imm(-int64_t{alignment})});
  if (outgoing > 0) emitter.emit(Mnemonic::Sub, {out, imm(outgoing)});
  probeDownTo(emitter, out, emitter.argument(2));
  emitter.provenance().purpose = Purpose::GrowStack;
  emitter.emit(Mnemonic::Mov, {reg(Reg::Rsp), out});
  if (outgoing > 0) emitter.emit(Mnemonic::Add, {out, imm(outgoing)});
}

void emitShrinkStack(Emitter& emitter) {
  emitter.provenance().purpose = Purpose::ShrinkStack;
  emitter.emit(Mnemonic::Mov, {reg(Reg::Rsp), earlierRspOf(emitter)});
}

}  // namespace spillway::emit
