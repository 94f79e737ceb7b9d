// A tail call passes its arguments where the function has its own, and jumps.
//
// Under both conventions it is the caller that gives back the room for arguments, so a callee cannot take more. Where
// it needs more, it makes an ordinary call, with room for any tail call of the program, and marks that by a `nop` at
// the return address. Later tail calls of the same chain find the mark and jump, so a chain takes at most that one
// frame.

#include "core/emit/emitter.h"
#include "core/meta/object_layout.h"
#include "core/runtime/layout.h"

namespace spillway::emit {
namespace {

using amd64::imm;
using amd64::mem;
using amd64::reg;

// No convention passes anything in it, and the callee's address is elsewhere.
constexpr Operand kTailScratch = reg(Reg::R10);
constexpr uint32_t kMostWordsUnrolled = 16;

Operand incomingWord(const Emitter& e, uint32_t offset) {
  return mem(e.frame.addressOf(static_cast<int32_t>(e.frame.totalSize + offset)), kWordSize);
}

Operand outgoingWord(uint32_t offset) {
  return mem({.base = Reg::Rsp, .displacement = static_cast<int32_t>(offset)}, kWordSize);
}

void callWithRoom(Emitter& e, const lir::TailCall& tail) {
  e.argument(0).isRegister() ? e.call(e.argument(0)) : e.call(tail.callee);
  e.provenance().purpose = Purpose::MarkRoom;
  e.emit(Mnemonic::Nop, {mem({.base = Reg::Rax, .displacement = kMarkOfTailRoom >> 24}, sizeof kMarkOfTailRoom)});
  emitEpilogue(e);
  e.provenance().purpose = Purpose::Return;
  e.emit(Mnemonic::Ret);
}

// The runtime's stubs have no mark, and cannot be read.
void checkRoom(Emitter& e, const lir::TailCall& tail) {
  constexpr auto kStubsSize = static_cast<int32_t>(guest::Layout().stubPages().size);
  const Operand returnAddress = mem(e.frame.addressOf(static_cast<int32_t>(e.frame.frameSize)), kWordSize);
  const Label lacking = e.outOfLine(Purpose::MakeRoom, [&e, &tail] { callWithRoom(e, tail); });
  e.provenance().purpose = Purpose::CheckRoom;
  e.emit(Mnemonic::Lea, {kTailScratch, mem(e.addressOf(kAllStubs, kStubsSize), kWordSize)});
  e.emit(Mnemonic::Sub, {kTailScratch, returnAddress});
  e.emit(Mnemonic::Cmp, {kTailScratch, imm(kStubsSize)});
  e.jumpIf(Condition::Be, lacking);
  e.emit(Mnemonic::Mov, {kTailScratch, returnAddress});
  e.emit(Mnemonic::Cmp, {mem({.base = kTailScratch.reg}, sizeof kMarkOfTailRoom), imm(kMarkOfTailRoom)});
  e.jumpIf(Condition::Ne, lacking);
}

void moveWordsInLoop(Emitter& e, uint32_t start, uint32_t end) {
  const auto indexed = [](Operand word) {
    word.address.index = kTailScratch.reg;
    word.address.displacement -= static_cast<int32_t>(kWordSize);
    return word;
  };
  const Label loop = e.newLabel();
  e.emit(Mnemonic::Mov, {reg(kTailScratch.reg, 4), imm(end - start)});
  e.bind(loop);
  e.emitTransfer(reg(e.convention.scratchVector), indexed(outgoingWord(start)));
  e.emitTransfer(indexed(incomingWord(e, start)), reg(e.convention.scratchVector));
  e.emit(Mnemonic::Sub, {kTailScratch, imm(kWordSize)});
  e.jumpIf(Condition::Ne, loop);
}

void moveWords(Emitter& e, uint32_t start, uint32_t end) {
  if (end - start > kMostWordsUnrolled * kWordSize) return moveWordsInLoop(e, start, end);
  for (uint32_t offset = start; offset < end; offset += kWordSize) {
    e.emit(Mnemonic::Mov, {kTailScratch, outgoingWord(offset)});
    e.emit(Mnemonic::Mov, {incomingWord(e, offset), kTailScratch});
  }
}

// A copy moves along, so its address changes.
void replaceArguments(Emitter& e, const CallLayout& layout) {
  e.provenance().purpose = Purpose::ReplaceArguments;
  moveWords(e, e.convention.homeSize, layout.argumentsSize);
  for (const ValuePlace& place : layout.arguments) {
    if (!place.isByAddress) continue;
    e.emit(Mnemonic::Lea, {place.onStack() ? kTailScratch : reg(place.reg), incomingWord(e, place.copyOffset)});
    if (place.onStack()) e.emit(Mnemonic::Mov, {incomingWord(e, place.stackOffset), kTailScratch});
  }
}

}  // namespace

void emitTailCall(Emitter& emitter, bool isFramed) {
  const lir::TailCall& tail = emitter.function.tailCalls[emitter.instruction().target];
  emitter.clearUpperHalves();
  if (tail.mayLackRoom) checkRoom(emitter, tail);
  replaceArguments(emitter, tail.layout);
  if (isFramed) emitEpilogue(emitter);
  emitter.provenance().purpose = Purpose::TailCall;
  emitter.argument(0).isRegister() ? emitter.emit(Mnemonic::Jmp, {emitter.argument(0)}) : emitter.jump(tail.callee);
}

}  // namespace spillway::emit
