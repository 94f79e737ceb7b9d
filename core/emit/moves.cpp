#include "core/base/bits.h"
#include "core/emit/emitter.h"

namespace spillway::emit {
namespace {

using amd64::imm;
using amd64::reg;
using regalloc::Move;

bool isVectorRegister(lir::Location location) {
  return location.isRegister() && classOf(location.reg()) == RegisterClass::Vector;
}

bool isGeneralOrSlot(lir::Location location) {
  return !location.isRegister() || classOf(location.reg()) == RegisterClass::General;
}

// The address of a callee may be a constant in rax too, but it is wider.
bool isCountOfVectors(const Move& move, const lir::Instruction& user) {
  return user.callsFunction() && move.to == lir::Location(Reg::Rax) && move.kind == Kind::Dword;
}

Purpose purposeOf(const Move& move, const lir::Instruction& user) {
  if (move.is == Move::Is::Park) return move.vreg == kNo<lir::VReg> ? Purpose::Borrow : Purpose::Park;
  if (move.from.isConstant()) return isCountOfVectors(move, user) ? Purpose::CountVectors : Purpose::LoadConstant;
  if (move.to.isSlot()) return Purpose::Spill;
  return move.from.isSlot() ? Purpose::Reload : Purpose::Move;
}

void storeConstant(Emitter& emitter, Operand to, uint64_t bits) {
  const int64_t number = signExtend(bits, 8 * to.size);
  if (fits<int32_t>(number)) return emitter.emit(Mnemonic::Mov, {to, imm(number)});
  // In two halves, it needs no register.
  to.size = 4;
  emitter.emit(Mnemonic::Mov, {to, imm(signExtend(bits, 32))});
  to.address.displacement += 4;
  emitter.emit(Mnemonic::Mov, {to, imm(number >> 32)});
}

void moveConstant(Emitter& emitter, const Move& move, bool flagsAreLive) {
  const lir::VRegInfo& constant = emitter.function.vregs[move.from.constant()];
  const auto& origins = emitter.function.constantOrigins;
  if (const auto own = origins.find({move.vreg, move.from.constant()}); own != origins.end())
    emitter.setOrigin(own->second);
  const uint64_t bits = constant.bits;
  const uint8_t size = sizeOf(move.kind);
  const Operand to = emitter.operandFor(move.to, size);
  if (to.isMemory()) return storeConstant(emitter, to, bits);
  if (isVectorRegister(move.to)) {
    if (bits == 0) return emitter.emitVectorArithmetic(Mnemonic::Xorps, to, to);
    return emitter.emitTransfer(to, emitter.dataOperand(lir::Data::ofBits(bits, size), size));
  }
  if (bits == 0 && !flagsAreLive) return emitter.emit(Mnemonic::Xor, {reg(to.reg, 4), reg(to.reg, 4)});
  // Writing 32 bits clears the rest, and is the shortest way to any number that fits them.
  emitter.emit(Mnemonic::Mov, {reg(to.reg, bits <= UINT32_MAX ? 4 : 8), imm(static_cast<int64_t>(bits))});
}

void moveValue(Emitter& emitter, const Move& move) {
  const uint8_t size = sizeOf(move.kind);
  const uint8_t wholeSize = std::max<uint8_t>(size, 4);
  const Operand to = emitter.operandFor(move.to, move.to.isRegister() ? wholeSize : size);
  const Operand from = emitter.operandFor(move.from, move.to.isRegister() && move.from.isRegister() ? wholeSize : size);
  if (move.is == Move::Is::Exchange)
    return emitter.emit(Mnemonic::Xchg, {to.reg == Reg::Rax ? from : to, to.reg == Reg::Rax ? to : from});
  if (!isGeneralOrSlot(move.to) || !isGeneralOrSlot(move.from)) return emitter.emitTransfer(to, from);
  // A narrow load into part of a register would have to wait for the rest of it.
  emitter.emit(from.size < to.size ? Mnemonic::Movzx : Mnemonic::Mov, {to, from});
}

}  // namespace

void emitMoves(Emitter& emitter, uint32_t instruction, Part part) {
  uint32_t made = 0;
  for (const Move& move : emitter.allocation.moves[gapOf(instruction, part)]) {
    emitter.begin(instruction, purposeOf(move, emitter.function.instructions[instruction]));
    Provenance& provenance = emitter.provenance();
    provenance.part = part;
    provenance.movesMade = made++;
    provenance.moved = move.vreg;
    provenance.to = move.to;
    if (move.from.isConstant()) {
      moveConstant(emitter, move, emitter.instruction().flagsAreLive);
    } else {
      moveValue(emitter, move);
    }
  }
}

}  // namespace spillway::emit
