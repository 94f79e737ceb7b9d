// Comparing lanes, and choosing between them.

#include "core/base/check.h"
#include "core/lower/vector_builder.h"

namespace spillway::lower {
namespace {

using namespace lir;
using M = Mnemonic;

constexpr ByLane kEqual = {M::Vpcmpeqb, M::Vpcmpeqw, M::Vpcmpeqd, M::Vpcmpeqq};

struct Comparison {
  Op op;
  ValueId a;
  ValueId b;

  Comparison mirror() const { return {mirrored(op), b, a}; }
};

Comparison comparisonOf(const Selector& s, ValueId value) {
  return {ssa::lanewiseOpOf(s.ssa, value), s.ssa.operand(value, 0), s.ssa.operand(value, 1)};
}

bool isLanewiseComparison(const Selector& s, ValueId value) {
  return s.ssa.opOf(value) == Op::Lanewise && isComparison(ssa::lanewiseOpOf(s.ssa, value));
}

/// The immediate of `cmpps` and `vpcmp`. Its "greater" is "not less or equal", which holds for a NaN.
int predicateOf(Op op) {
  // clang-format off
  switch (op) {
    case Op::Eq: return 0;
    case Op::Lt: case Op::Ult: return 1;
    case Op::Le: case Op::Ule: return 2;
    case Op::Ne: return 4;
    case Op::Ge: case Op::Uge: return 5;
    case Op::Gt: case Op::Ugt: return 6;
    default: internalFault("not a comparison");
  }
  // clang-format on
}

Comparison safeForNan(const Comparison& c) { return c.op == Op::Gt || c.op == Op::Ge ? c.mirror() : c; }

// Below v4 there is only "equal" and signed "greater".
VReg compareIntegers(const VectorBuilder& v, Comparison c) {
  Selector& s = v.s;
  const bool isLess = c.op == Op::Lt || c.op == Op::Le || c.op == Op::Ult || c.op == Op::Ule;
  const bool isEquality = c.op == Op::Eq || c.op == Op::Ne;
  if (isLess || (isEquality && v.prefersMemory(c.a) && !v.prefersMemory(c.b))) c = c.mirror();
  if (c.op == Op::Ne || ((c.op == Op::Ge || c.op == Op::Uge) && v.lane == Type::I64)) {
    return v.inverted(compareIntegers(v, {opposite(c.op), c.a, c.b}));
  }
  const VReg a = s.movable(c.a);
  if (c.op == Op::Ugt) {
    const Spec sign = v.repeated(v.lane, signBit(widthOf(v.lane)));
    const VReg signedA = v.binary(M::Vpxor, a, sign);
    return v.binary(v.byLane(kPackedGreater), signedA, v.binary(M::Vpxor, s.movable(c.b), sign));
  }
  const Spec b = v.absorbing(c.b);
  if (c.op == Op::Eq) return v.binary(v.byLane(kEqual), a, b);
  if (c.op == Op::Gt) return v.binary(v.byLane(kPackedGreater), a, b);
  const ByLane maximum =
      c.op == Op::Ge ? ByLane{M::Vpmaxsb, M::Vpmaxsw, M::Vpmaxsd} : ByLane{M::Vpmaxub, M::Vpmaxuw, M::Vpmaxud};
  return v.binary(v.byLane(kEqual), v.binary(v.byLane(maximum), a, b), a);
}

/// The bits above the type's own lanes are junk, if it is narrower than an xmm register.
VReg compareRoughly(const VectorBuilder& v, Comparison c) {
  constexpr ByLane kSigned = {M::Vpcmpb, M::Vpcmpw, M::Vpcmpd, M::Vpcmpq};
  constexpr ByLane kUnsigned = {M::Vpcmpub, M::Vpcmpuw, M::Vpcmpud, M::Vpcmpuq};
  M mnemonic = v.byLane(isUnsignedComparison(c.op) ? kUnsigned : kSigned);
  if (v.prefersMemory(c.a) && !v.prefersMemory(c.b)) c = c.mirror();
  if (isFloat(v.lane)) {
    mnemonic = v.byFloat(M::Vcmpps, M::Vcmppd);
    c = safeForNan(c);
  }
  const VReg mask = v.s.temporary(Kind::Mask64);
  v.s.add(mnemonic, {def(mask, 8), v.in(v.s.movable(c.a)), v.absorbing(c.b), immediate(predicateOf(c.op))});
  return mask;
}

VReg selectByMask(VectorBuilder& v, VReg mask, ValueId ifSo, ValueId ifNot) {
  Selector& s = v.s;
  const bool zeroes = ssa::knownBitsOf(s.ssa, ifNot) == WideBits{};
  if (s.canAbsorb(ifSo, Op::Lanewise) && isMaskable(v, ifSo)) {
    v.maskNext({mask, zeroes ? kNo<VReg> : s.movable(ifNot)});
    return computeLanes(v, ifSo);
  }
  const M mnemonic = isFloat(v.lane) ? v.byFloat(M::Vblendmps, M::Vblendmpd)
                                     : v.byLane({M::Vpblendmb, M::Vpblendmw, M::Vpblendmd, M::Vpblendmq});
  const VReg out = v.fresh();
  const VReg other = s.movable(zeroes ? ifSo : ifNot);
  const Spec picked = zeroes ? v.in(other) : v.absorbing(ifSo);
  s.add(mnemonic, {def(out, v.size), v.in(other), picked, maskedBy(mask)}).zeroes = zeroes;
  return out;
}

VReg selectBits(const VectorBuilder& v, VReg condition, VReg ifSo, VReg ifNot) {
  if (!v.hasEvex()) {
    const VReg picked = v.binary(M::Vpand, ifSo, condition);
    return v.binary(M::Vpor, picked, v.binary(M::Vpandn, condition, ifNot));
  }
  constexpr int kFirstPicksSecondOrThird = 0xca;
  const VReg out = v.fresh();
  v.s.add(M::Vpternlogd,
          {defReusing(out, condition, v.size), v.in(ifSo), v.any(ifNot), immediate(kFirstPicksSecondOrThird)});
  return out;
}

}  // namespace

VReg compareFloatLanes(const VectorBuilder& v, Op op, VReg a, VReg b) {
  const M mnemonic = v.byFloat(M::Vcmpps, M::Vcmppd);
  if (!v.hasEvex()) return v.binary(mnemonic, a, v.any(b), predicateOf(op));
  const VReg mask = v.s.temporary(Kind::Mask64);
  v.s.add(mnemonic, {def(mask, 8), v.in(a), v.any(b), immediate(predicateOf(op))});
  return v.unary(v.byFloat(M::Vpmovm2d, M::Vpmovm2q), use(mask, 8));
}

VReg compareLanes(const VectorBuilder& v, ValueId comparison) {
  const Comparison c = comparisonOf(v.s, comparison);
  if (v.hasEvex()) {
    return v.unary(v.byLane({M::Vpmovm2b, M::Vpmovm2w, M::Vpmovm2d, M::Vpmovm2q}), use(compareRoughly(v, c), 8));
  }
  if (!isFloat(v.lane)) return compareIntegers(v, c);
  const Comparison safe = safeForNan(c);
  const VReg a = v.s.movable(safe.a);
  return v.binary(v.byFloat(M::Vcmpps, M::Vcmppd), a, v.absorbing(safe.b), predicateOf(safe.op));
}

VReg compareIntoMask(const VectorBuilder& v, ValueId comparison) {
  VReg mask = compareRoughly(v, comparisonOf(v.s, comparison));
  if (sizeOf(v.type) == v.size) return mask;
  for (const M shift : {M::Kshiftlw, M::Kshiftrw}) {
    const VReg shifted = v.s.temporary(Kind::Mask16);
    v.s.add(shift, {def(shifted, 2), use(mask, 2), immediate(16 - laneCountOf(v.type))});
    mask = shifted;
  }
  return mask;
}

// SSE's `pblendvb` wants its condition in xmm0, which costs as much as it saves.
VReg blend(const VectorBuilder& v, VReg condition, VReg ifSo, VReg ifNot) {
  if (!v.s.hasAvx()) return selectBits(v, condition, ifSo, ifNot);
  const VReg out = v.fresh();
  v.s.add(M::Vpblendvb, {def(out, v.size), v.in(ifNot), v.any(ifSo), v.in(condition)});
  return out;
}

VReg selectLanes(VectorBuilder& v, ValueId select) {
  Selector& s = v.s;
  const ValueId condition = s.ssa.operand(select, 0);
  const ValueId ifSo = s.ssa.operand(select, 1);
  const ValueId ifNot = s.ssa.operand(select, 2);
  const Type conditionType = s.ssa.typeOf(condition);
  if (isMask(conditionType)) return selectByMask(v, s.movable(condition), ifSo, ifNot);

  const bool compares = isLanewiseComparison(s, condition);
  if (compares && v.hasEvex() && s.canAbsorb(condition, Op::Lanewise) &&
      laneCountOf(conditionType) == laneCountOf(v.type)) {
    const VectorBuilder compared(s, s.ssa.typeOf(s.ssa.operand(condition, 0)));
    return selectByMask(v, compareRoughly(compared, comparisonOf(s, condition)), ifSo, ifNot);
  }
  return (compares && !v.hasEvex() ? blend : selectBits)(v, s.movable(condition), s.movable(ifSo), s.movable(ifNot));
}

}  // namespace spillway::lower
