#include "core/lower/passing.h"

#include <algorithm>
#include <bit>

#include "core/amd64/convention.h"
#include "core/amd64/transfer.h"

namespace spillway::lower {
namespace {

using namespace lir;

bool isInVector(const AggregatePiece& piece) { return classOf(piece.reg) == RegisterClass::Vector; }

/// The most that one instruction can move of so many bytes. A vector register's piece has only padding after that.
uint8_t accessWithin(unsigned bytes) { return static_cast<uint8_t>(std::bit_floor(bytes)); }

VReg loadZeroExtended(Selector& s, const Spec& memory) {
  const VReg out = s.temporary(Kind::Qword);
  s.add(memory.size < 4 ? Mnemonic::Movzx : Mnemonic::Mov, {def(out, std::max<uint8_t>(memory.size, 4)), memory});
  return out;
}

VReg changed(Selector& s, Mnemonic mnemonic, VReg in, const Spec& by) {
  const VReg out = s.temporary(Kind::Qword);
  s.add(mnemonic, {defReusing(out, in, 8), by});
  return out;
}

}  // namespace

CallLayout layOutCall(const Selector& s, const Prototype& prototype) {
  return amd64::layOutCall(amd64::conventionOf(s.options.abi), prototype, s.program.aggregates);
}

VReg temporaryFor(Selector& s, const AggregatePiece& piece) {
  if (!isInVector(piece)) return s.temporary(Kind::Qword);
  if (piece.size <= sizeOf(Kind::Double)) return s.temporary(Kind::Double);
  const Kind kind = kindOf(vectorOf(Type::I8, piece.size));
  if (piece.size > sizeOf(s.lir.widestVector)) s.lir.widestVector = kind;
  return s.temporary(kind);
}

// Two accesses that overlap cover any size up to a word.
VReg loadPiece(Selector& s, const Spec& aggregate, const AggregatePiece& piece) {
  const uint8_t size = accessWithin(piece.size);
  const Spec first = advanced(aggregate, piece.offset, size);
  if (isInVector(piece)) {
    const VReg out = temporaryFor(s, piece);
    s.add(s.vectorMnemonic(amd64::vectorLoadOrStore(size)), {def(out, size), first});
    return out;
  }
  const VReg low = loadZeroExtended(s, first);
  const uint8_t rest = piece.size - size;
  if (rest == 0) return low;
  const VReg last = loadZeroExtended(s, advanced(first, rest, size));
  const VReg high = changed(s, Mnemonic::Shl, last, immediate(int64_t{8} * rest));
  return changed(s, Mnemonic::Or, low, useAny(high, 8));
}

void storePiece(Selector& s, const Spec& aggregate, const AggregatePiece& piece, VReg value) {
  const uint8_t size = accessWithin(piece.size);
  const Spec first = advanced(aggregate, piece.offset, size);
  s.add(isInVector(piece) ? s.vectorMnemonic(amd64::vectorLoadOrStore(size)) : Mnemonic::Mov,
        {first, use(value, size)});
  const uint8_t rest = piece.size - size;
  if (rest == 0 || isInVector(piece)) return;
  const VReg high = changed(s, Mnemonic::Shr, value, immediate(int64_t{8} * rest));
  s.add(Mnemonic::Mov, {advanced(first, rest, size), use(high, size)});
}

void loadVector(Selector& s, ValueId value, const Spec& memory) {
  s.add(*s.vectorOrMaskMove(s.ssa.typeOf(value)), {def(Selector::resultOf(value), memory.size), memory});
}

VReg temporaryForAddressOf(Selector& s, ValueId value) {
  return s.lir.vregs.add({.pointee = s.ssa.origins[value].variable});
}

}  // namespace spillway::lower
