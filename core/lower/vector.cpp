// Which rule lowers each operation on vectors and masks, and the few that take none: literals, bitcasts, mask logic.

#include "core/amd64/transfer.h"
#include "core/lower/vector_builder.h"

namespace spillway::lower {
namespace {

using namespace lir;
using M = Mnemonic;

VReg literal(const VectorBuilder& v, const WideBits& bits) {
  Selector& s = v.s;
  if (!isMask(v.type)) return bits == WideBits{} ? v.zero() : v.load(v.data(bits));
  const VReg out = s.temporary(kindOf(v.type));
  s.add(amd64::maskMove(sizeOf(v.type)), {def(out, sizeOf(v.type)), s.dataConstant(bits[0], sizeOf(v.type))});
  return out;
}

/// The same bits in a register of another class. Only general registers have a way to both others.
VReg bitcast(const VectorBuilder& v, VReg source, Type from, Type to) {
  const RegisterClass fromClass = classOf(kindOf(from));
  const RegisterClass toClass = classOf(kindOf(to));
  if (fromClass == toClass) return source;
  const Type integer = integerOfSameSize(to);
  if (from != integer && to != integer) return bitcast(v, bitcast(v, source, from, integer), integer, to);
  const M mnemonic =
      isMask(from) || isMask(to) ? amd64::maskMove(sizeOf(to)) : v.spelled(sizeOf(to) == 8 ? M::Vmovq : M::Vmovd);
  const VReg out = v.s.temporary(kindOf(to));
  v.s.add(mnemonic, {def(out, workingSize(to)), use(source, workingSize(to))});
  return out;
}

VReg combineMasks(Selector& s, ValueId value) {
  ByLane family = {M::Knotb, M::Knotw, M::Knotd, M::Knotq};
  const Op op = ssa::lanewiseOpOf(s.ssa, value);
  if (op == Op::And) family = {M::Kandb, M::Kandw, M::Kandd, M::Kandq};
  if (op == Op::Or) family = {M::Korb, M::Korw, M::Kord, M::Korq};
  if (op == Op::Xor) family = {M::Kxorb, M::Kxorw, M::Kxord, M::Kxorq};
  const Type type = s.ssa.typeOf(value);
  const VReg out = s.temporary(kindOf(type));
  std::vector<Spec> specs = {def(out, sizeOf(type))};
  for (const ValueId operand : s.ssa.operandsOf(value)) specs.push_back(use(s.movable(operand), sizeOf(type)));
  s.add(Opcode::Machine, specs).mnemonic = forSize(family, sizeOf(type));
  return out;
}

VReg lowerLanewise(VectorBuilder& v, ValueId value) {
  Selector& s = v.s;
  const Op op = ssa::lanewiseOpOf(s.ssa, value);
  const ValueId first = s.ssa.operand(value, 0);
  if (op == Op::Bitcast) return bitcast(v, s.inRegister(first), s.ssa.typeOf(first), v.type);
  if (op == Op::Select) return selectLanes(v, value);
  if (op == Op::Fma) return multiplyAndAddLanes(v, value);
  if (op == Op::Bswap) return swapBytesOfLanes(v, s.movable(first));
  if (isConversion(op)) return convertLanes(v, value);
  if (!isComparison(op)) return isMask(v.type) ? combineMasks(s, value) : computeLanes(v, value);
  const VectorBuilder compared(s, s.ssa.typeOf(first));
  return isMask(v.type) ? compareIntoMask(compared, value) : compareLanes(compared, value);
}

VReg lowerOperation(VectorBuilder& v, ValueId value) {
  Selector& s = v.s;
  if (const std::optional<WideBits> bits = ssa::knownBitsOf(s.ssa, value)) return literal(v, *bits);
  const ValueId first = s.ssa.operand(value, 0);
  const auto laneNumber = [&] { return static_cast<unsigned>(s.ssa.bitsOf(s.ssa.operand(value, 1))); };
  switch (s.ssa.opOf(value)) {
    case Op::Splat:
      return splat(v, first);
    case Op::Extract:
      return extractLane({s, s.ssa.typeOf(first)}, s.movable(first), laneNumber());
    case Op::Insert:
      return insertLane(v, s.movable(first), laneNumber(), s.ssa.operand(value, 2));
    case Op::Shuffle:
      return shuffleLanes(v, s.movable(first), ssa::shufflePatternOf(s.ssa, value));
    case Op::Permute:
      return permuteLanes(v, s.movable(first), s.movable(s.ssa.operand(value, 1)));
    case Op::Signs:
      return gatherSigns({s, s.ssa.typeOf(first)}, s.movable(first));
    case Op::LowHalf:
      return s.movable(first);
    case Op::HighHalf:
      return highHalfOf({s, s.ssa.typeOf(first)}, s.movable(first));
    case Op::Concat:
      if (const std::optional<VReg> packed = packBoth(v, value)) return *packed;
      return concatenate(v, s.movable(first), s.movable(s.ssa.operand(value, 1)));
    case Op::Sum:
      return sumLanes({s, s.ssa.typeOf(first)}, s.movable(first));
    default:
      return lowerLanewise(v, value);
  }
}

}  // namespace

void lowerVector(Selector& s, ValueId value) {
  VectorBuilder builder(s, s.ssa.typeOf(value));
  builder.finish(value, lowerOperation(builder, value));
}

}  // namespace spillway::lower
