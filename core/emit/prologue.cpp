#include "core/amd64/argument_list.h"
#include "core/emit/emitter.h"
#include "core/meta/runtime_entry.h"

namespace spillway::emit {
namespace {

using amd64::imm;
using amd64::mem;
using amd64::reg;

constexpr int32_t kPage = kPageSize;
constexpr uint32_t kPushSize = 8;
constexpr int32_t kMostUnrolledProbes = 4;

/// What `sub rsp` takes, once the pushes have had theirs.
int32_t unpushedSize(const FrameLayout& frame) {
  return static_cast<int32_t>(frame.frameSize - kPushSize * frame.pushed.size());
}

Reg savedIn(const Emitter& emitter, lir::SlotId slot) { return emitter.function.slots[slot].saved; }

void aim(Emitter& emitter, Purpose purpose, lir::SlotId slot = kNo<lir::SlotId>) {
  emitter.provenance().purpose = purpose;
  emitter.provenance().slot = slot;
}

/// Notes that rsp is this far below the return address.
void reach(Emitter& emitter, uint32_t depth) { emitter.unwinding = {Reg::Rsp, depth, depth, emitter.unwinding.saved}; }

void noteSaved(Emitter& emitter, lir::SlotId slot) { emitter.unwinding.saved.add(savedIn(emitter, slot)); }

void noteRestored(Emitter& emitter, lir::SlotId slot) {
  emitter.unwinding.saved = emitter.unwinding.saved - RegisterSet{savedIn(emitter, slot)};
}

void alignStack(Emitter& emitter) {
  aim(emitter, Purpose::AlignStack);
  emitter.emit(Mnemonic::And, {reg(Reg::Rsp), imm(-int64_t{emitter.frame.stackAlignment})});
}

// rbp points at its own saved copy, just below the return address.
void unwindFromRbp(Emitter& emitter) {
  emitter.unwinding.base = Reg::Rbp;
  emitter.unwinding.distance = kPushSize;
}

// A frame of a page or more could reach past the guard page, so its pages are touched from the top down first.
// Neither convention passes anything in r11.
void probePages(Emitter& emitter, int32_t count) {
  const Operand anything = reg(Reg::Rax, 4);
  aim(emitter, Purpose::Probe);
  if (count <= kMostUnrolledProbes) {
    for (int32_t page = 1; page <= count; ++page)
      emitter.emit(Mnemonic::Mov, {mem({.base = Reg::Rsp, .displacement = -page * kPage}, 4), anything});
    return;
  }
  const Label loop = emitter.newLabel();
  emitter.emit(Mnemonic::Xor, {reg(Reg::R11, 4), reg(Reg::R11, 4)});
  emitter.bind(loop);
  emitter.emit(Mnemonic::Sub, {reg(Reg::R11), imm(kPage)});
  emitter.emit(Mnemonic::Mov, {mem({Reg::Rsp, Reg::R11}, 4), anything});
  emitter.emit(Mnemonic::Cmp, {reg(Reg::R11), imm(-count * kPage)});
  emitter.jumpIf(Condition::Ne, loop);
}

}  // namespace

void emitPrologue(Emitter& emitter) {
  const FrameLayout& frame = emitter.frame;
  for (const lir::SlotId slot : frame.pushed) {
    aim(emitter, Purpose::SaveRegister, slot);
    emitter.emit(Mnemonic::Push, {reg(savedIn(emitter, slot))});
    reach(emitter, emitter.unwinding.depth + kPushSize);
    noteSaved(emitter, slot);
    if (!frame.usesFramePointer || slot != frame.pushed.front()) continue;
    aim(emitter, Purpose::SetFramePointer);
    emitter.emit(Mnemonic::Mov, {reg(Reg::Rbp), reg(Reg::Rsp)});
  }
  probePages(emitter, (unpushedSize(frame) + static_cast<int32_t>(frame.slack())) / kPage);
  aim(emitter, Purpose::AllocateFrame);
  if (unpushedSize(frame) > 0) emitter.emit(Mnemonic::Sub, {reg(Reg::Rsp), imm(unpushedSize(frame))});
  reach(emitter, frame.frameSize);
  if (frame.realignsStack()) alignStack(emitter);
  if (frame.movesRsp()) unwindFromRbp(emitter);
  for (const lir::SlotId slot : frame.savedVectors) {
    aim(emitter, Purpose::SaveRegister);
    emitter.emitVector(Mnemonic::Movaps, emitter.operandFor(slot, 16), reg(savedIn(emitter, slot)));
    noteSaved(emitter, slot);
  }
  emitter.framedUnwinding = emitter.unwinding;
}

// Under System V, al is 0 if no vector register has an argument.
void emitArgumentSaves(Emitter& emitter) {
  namespace list = amd64::argument_list;
  const CallLayout& own = emitter.function.call;
  const auto place = [&](const list::Bank& bank, uint32_t rank) {
    const int32_t offset = emitter.frame.offsets[emitter.function.saveArea] + bank.offsetOf(rank);
    return mem(emitter.frame.addressOf(offset), static_cast<uint8_t>(bank.stride));
  };
  const std::span<const Reg> generals = emitter.convention.generalArguments;
  const std::span<const Reg> vectors = emitter.convention.vectorArguments;
  aim(emitter, Purpose::SaveArguments, emitter.function.saveArea);
  for (uint32_t rank = own.generalCount; rank < generals.size(); ++rank)
    emitter.emit(Mnemonic::Mov, {place(list::kGenerals, rank), reg(generals[rank])});
  if (!own.tellsVectorCount || own.vectorCount == vectors.size()) return;
  const Label done = emitter.newLabel();
  emitter.emit(Mnemonic::Test, {reg(Reg::Rax, 1), reg(Reg::Rax, 1)});
  emitter.jumpIf(Condition::E, done);
  for (uint32_t rank = own.vectorCount; rank < vectors.size(); ++rank)
    emitter.emitVector(Mnemonic::Movups, place(list::kVectors, rank), reg(vectors[rank]));
  emitter.bind(done);
}

void emitEpilogue(Emitter& emitter) {
  const FrameLayout& frame = emitter.frame;
  for (const lir::SlotId slot : frame.savedVectors) {
    aim(emitter, Purpose::RestoreRegister);
    emitter.emitVector(Mnemonic::Movaps, reg(savedIn(emitter, slot)), emitter.operandFor(slot, 16));
    noteRestored(emitter, slot);
  }
  if (frame.usesFramePointer && frame.pushed.size() == 1 && unpushedSize(frame) > 0) {
    aim(emitter, Purpose::FreeFrame, frame.pushed.front());
    emitter.emit(Mnemonic::Leave);
    emitter.unwinding = {};
    return;
  }
  aim(emitter, Purpose::FreeFrame);
  if (frame.movesRsp()) {
    emitter.emit(Mnemonic::Lea, {reg(Reg::Rsp), mem(frame.addressOf(frame.pushed.back()), 8)});
  } else if (unpushedSize(frame) > 0) {
    emitter.emit(Mnemonic::Add, {reg(Reg::Rsp), imm(unpushedSize(frame))});
  }
  reach(emitter, kPushSize * static_cast<uint32_t>(frame.pushed.size()));
  for (auto slot = frame.pushed.rbegin(); slot != frame.pushed.rend(); ++slot) {
    aim(emitter, Purpose::RestoreRegister, *slot);
    emitter.emit(Mnemonic::Pop, {reg(savedIn(emitter, *slot))});
    reach(emitter, emitter.unwinding.depth - kPushSize);
    noteRestored(emitter, *slot);
  }
}

}  // namespace spillway::emit
