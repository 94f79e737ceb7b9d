// Conversions, lane by lane. Each function has the builders of its operand and of its result, as it needs them.

#include <cmath>

#include "core/lower/vector_builder.h"

namespace spillway::lower {
namespace {

using namespace lir;
using M = Mnemonic;

/// How much of the operand an instruction reads that fills the result's register.
uint8_t sizeReadFor(const VectorBuilder& from, const VectorBuilder& to) {
  return static_cast<uint8_t>(to.size * sizeOf(from.lane) / sizeOf(to.lane));
}

Spec sourceFor(const VectorBuilder& from, const VectorBuilder& to, VReg vector) {
  const uint8_t size = sizeReadFor(from, to);
  return size <= sizeOf(from.type) ? useAny(vector, size) : from.in(vector);
}

// Even SSE reads less than 16 bytes at any address.
Spec sourceFor(const VectorBuilder& from, const VectorBuilder& to, ValueId value) {
  Selector& s = from.s;
  const bool readsJustIt = sizeReadFor(from, to) == sizeOf(from.type);
  if (readsJustIt && (s.hasAvx() || sizeOf(from.type) < 16) && s.canAbsorbLoad(value)) return s.addressOf(value);
  return sourceFor(from, to, s.movable(value));
}

M wideningOf(Type from, Type to, bool isSigned) {
  constexpr ByLane kSigned[] = {{M::Nop, M::Vpmovsxbw, M::Vpmovsxbd, M::Vpmovsxbq},
                                {M::Nop, M::Nop, M::Vpmovsxwd, M::Vpmovsxwq},
                                {M::Nop, M::Nop, M::Nop, M::Vpmovsxdq}};
  constexpr ByLane kUnsigned[] = {{M::Nop, M::Vpmovzxbw, M::Vpmovzxbd, M::Vpmovzxbq},
                                  {M::Nop, M::Nop, M::Vpmovzxwd, M::Vpmovzxwq},
                                  {M::Nop, M::Nop, M::Nop, M::Vpmovzxdq}};
  return forSize((isSigned ? kSigned : kUnsigned)[std::countr_zero(sizeOf(from))], sizeOf(to));
}

VReg widenLanes(const VectorBuilder& from, const VectorBuilder& to, bool isSigned, ValueId value) {
  return to.unary(wideningOf(from.lane, to.lane, isSigned), sourceFor(from, to, value));
}

// Narrowing.

M packingOf(const VectorBuilder& from, Op op) {
  if (from.lane == Type::I16) return op == Op::NarrowSat ? M::Vpacksswb : M::Vpackuswb;
  return op == Op::NarrowSat ? M::Vpackssdw : M::Vpackusdw;
}

VReg keepLowBits(const VectorBuilder& from, const VectorBuilder& to, VReg vector) {
  const VectorBuilder bytes(from.s, vectorOf(Type::I8, sizeOf(from.type)));
  const unsigned kept = sizeOf(to.lane);
  const unsigned inEachPart = std::min<unsigned>(sizeOf(from.type), 16) * kept / sizeOf(from.lane);
  std::vector<unsigned> pattern(sizeOf(from.type));
  for (unsigned i = 0; i < pattern.size(); ++i) {
    const unsigned place = i % inEachPart;
    pattern[i] = i / 16 * 16 + place / kept * sizeOf(from.lane) + place % kept;
  }
  const VReg gathered = shuffleLanes(bytes, vector, pattern);
  if (from.size == 16) return gathered;
  const VReg high = highHalfOf(from, gathered);
  return concatenate(to, gathered, high);
}

VReg halveWithEvex(const VectorBuilder& from, const VectorBuilder& to, Op op, VReg vector) {
  ByLane family = {M::Vpmovwb, M::Vpmovdw, M::Vpmovqd};
  if (op == Op::NarrowSat) family = {M::Vpmovswb, M::Vpmovsdw, M::Vpmovsqd};
  if (op == Op::NarrowUsat) {
    family = {M::Vpmovuswb, M::Vpmovusdw, M::Vpmovusqd};
    vector = minOrMaxOfLanes(from, Op::Max, vector, from.zero());
  }
  return to.unary(to.byLane(family), from.in(vector));
}

VReg clampQwords(const VectorBuilder& v, Op op, VReg vector) {
  const auto limit = [&](int64_t number) { return v.load(v.repeated(v.lane, static_cast<uint64_t>(number))); };
  const bool isSigned = op == Op::NarrowSat;
  const VReg notTooGreat = minOrMaxOfLanes(v, Op::Min, vector, limit(isSigned ? int64_t{INT32_MAX} : UINT32_MAX));
  return minOrMaxOfLanes(v, Op::Max, notTooGreat, limit(isSigned ? INT32_MIN : 0));
}

VReg halveLanes(const VectorBuilder& from, const VectorBuilder& to, Op op, VReg vector) {
  if (from.hasEvex() && (from.size > 16 || from.lane == Type::I64)) return halveWithEvex(from, to, op, vector);
  if (op == Op::Narrow) return keepLowBits(from, to, vector);
  if (from.lane == Type::I64) return keepLowBits(from, to, clampQwords(from, op, vector));
  return to.binary(packingOf(from, op), vector, from.size == 16 ? vector : highHalfOf(from, vector));
}

// The machine only halves lanes. On the way they stay signed, as the next step reads them.
VReg narrowLanes(const VectorBuilder& from, const VectorBuilder& to, Op op, VReg vector) {
  if (op == Op::Narrow && from.size == 16) return keepLowBits(from, to, vector);
  const VectorBuilder half = from.withLanes(integerOfSize(sizeOf(from.lane) / 2));
  if (half.type == to.type) return halveLanes(from, to, op, vector);
  return narrowLanes(half, to, op, halveLanes(from, half, op == Op::Narrow ? op : Op::NarrowSat, vector));
}

// To and from floats.

Spec floatInEachLane(const VectorBuilder& v, double number) {
  return v.repeated(v.lane,
                    v.lane == Type::F32 ? bitCast<uint32_t>(static_cast<float>(number)) : bitCast<uint64_t>(number));
}

VReg convertOneByOne(const VectorBuilder& from, const VectorBuilder& to, Op op, VReg vector) {
  return buildFromLanes(
      to, [&](unsigned index) { return convertLane(to.s, op, from.lane, to.lane, extractLane(from, vector, index)); });
}

// A double holds the number less 2^31 exactly. A float holds each half of it exactly, so only their sum is rounded.
VReg unsignedDwordsToFloats(const VectorBuilder& from, const VectorBuilder& to, VReg vector) {
  if (to.lane == Type::F64) {
    const VReg lowered = from.binary(M::Vpxor, vector, from.repeated(Type::I32, signBit(32)));
    const VReg converted = to.unary(M::Vcvtdq2pd, sourceFor(from, to, lowered));
    return to.binary(M::Vaddpd, converted, floatInEachLane(to, 0x1p31));
  }
  const VReg low = to.unary(M::Vcvtdq2ps, from.in(from.binary(M::Vpand, vector, from.repeated(Type::I32, 0xffff))));
  const VReg high = to.unary(M::Vcvtdq2ps, from.in(from.binary(M::Vpsrld, vector, immediate(16))));
  return to.binary(M::Vaddps, to.binary(M::Vmulps, high, floatInEachLane(to, 0x1p16)), low);
}

VReg integersToFloats(const VectorBuilder& from, const VectorBuilder& to, Op op, ValueId value) {
  const bool isSigned = op == Op::Itof;
  const M ofDwords = to.byFloat(M::Vcvtdq2ps, M::Vcvtdq2pd);
  if (sizeOf(from.lane) < 4) {
    const VectorBuilder dwords = from.withLanes(Type::I32);
    return to.unary(ofDwords, sourceFor(dwords, to, widenLanes(from, dwords, isSigned, value)));
  }
  if (from.lane == Type::I32 && isSigned) return to.unary(ofDwords, sourceFor(from, to, value));
  if (!to.hasEvex()) {
    const VReg vector = to.s.movable(value);
    return from.lane == Type::I32 ? unsignedDwordsToFloats(from, to, vector) : convertOneByOne(from, to, op, vector);
  }
  if (from.lane == Type::I32) return to.unary(to.byFloat(M::Vcvtudq2ps, M::Vcvtudq2pd), sourceFor(from, to, value));
  return to.unary(isSigned ? to.byFloat(M::Vcvtqq2ps, M::Vcvtqq2pd) : to.byFloat(M::Vcvtuqq2ps, M::Vcvtuqq2pd),
                  from.absorbing(value));
}

VReg isAtLeast(const VectorBuilder& v, VReg vector, double number) {
  return compareFloatLanes(v, Op::Le, v.load(floatInEachLane(v, number)), vector);
}

// The machine gives MIN for a NaN and for all that does not fit. So a NaN is made 0 beforehand. What is too great is
// brought down to MAX if the float can hold that, or else its MIN is flipped afterwards.
VReg floatsToSigned(const VectorBuilder& from, const VectorBuilder& to, VReg vector) {
  const VReg numbers = from.binary(M::Vandps, compareFloatLanes(from, Op::Eq, vector, vector), vector);
  if (sizeOf(from.lane) > sizeOf(to.lane))
    return to.unary(M::Vcvttpd2dq, from.in(from.binary(M::Vminpd, numbers, floatInEachLane(from, INT32_MAX))));
  const VReg isTooGreat = isAtLeast(from, numbers, std::ldexp(1.0, static_cast<int>(widthOf(to.lane)) - 1));
  return to.binary(M::Vpxor, to.unary(from.byFloat(M::Vcvttps2dq, M::Vcvttpd2qq), from.in(numbers)), isTooGreat);
}

// From 2^31 up the signed conversion gives just the top bit, and converting x - 2^31 gives the rest.
VReg naturalsToDwords(const VectorBuilder& from, const VectorBuilder& to, VReg naturals) {
  if (from.lane == Type::F64) naturals = from.binary(M::Vminpd, naturals, floatInEachLane(from, UINT32_MAX));
  const M truncate = from.byFloat(M::Vcvttps2dq, M::Vcvttpd2dq);
  const VReg direct = to.unary(truncate, from.in(naturals));
  const VReg excess = from.binary(from.byFloat(M::Vsubps, M::Vsubpd), naturals, floatInEachLane(from, 0x1p31));
  const VReg rest = to.unary(truncate, from.in(excess));
  const VReg inRange =
      to.binary(M::Vpor, to.binary(M::Vpand, rest, to.binary(M::Vpsrad, direct, immediate(31))), direct);
  return from.lane == Type::F64 ? inRange : to.binary(M::Vpor, inRange, isAtLeast(from, naturals, 0x1p32));
}

// `maxps` gives its second operand for a NaN, and EVEX's conversions give all ones for what is too great.
VReg floatsToUnsigned(const VectorBuilder& from, const VectorBuilder& to, VReg vector) {
  const VReg naturals = from.binary(from.byFloat(M::Vmaxps, M::Vmaxpd), vector, floatInEachLane(from, 0));
  if (!to.hasEvex()) return naturalsToDwords(from, to, naturals);
  return to.unary(to.lane == Type::I64 ? M::Vcvttpd2uqq : from.byFloat(M::Vcvttps2udq, M::Vcvttpd2udq),
                  from.in(naturals));
}

VReg floatsToIntegers(const VectorBuilder& from, const VectorBuilder& to, Op op, VReg vector) {
  if (to.lane == Type::I64 && !to.hasEvex()) return convertOneByOne(from, to, op, vector);
  if (sizeOf(from.lane) < sizeOf(to.lane)) {
    const VectorBuilder doubles = from.withLanes(Type::F64);
    return floatsToIntegers(doubles, to, op, doubles.unary(M::Vcvtps2pd, from.any(vector)));
  }
  return op == Op::Ftoi ? floatsToSigned(from, to, vector) : floatsToUnsigned(from, to, vector);
}

}  // namespace

VReg convertLanes(const VectorBuilder& v, ValueId conversion) {
  Selector& s = v.s;
  const Op op = ssa::lanewiseOpOf(s.ssa, conversion);
  const ValueId value = s.ssa.operand(conversion, 0);
  const VectorBuilder from(s, s.ssa.typeOf(value));
  switch (op) {
    case Op::Sext:
    case Op::Zext:
      return widenLanes(from, v, op == Op::Sext, value);
    case Op::Itof:
    case Op::Utof:
      return integersToFloats(from, v, op, value);
    case Op::Ftoi:
    case Op::Ftou:
      return floatsToIntegers(from, v, op, s.movable(value));
    case Op::Fconv:
      return v.unary(v.byFloat(M::Vcvtpd2ps, M::Vcvtps2pd), from.absorbing(value));
    default:
      return narrowLanes(from, v, op, s.movable(value));
  }
}

std::optional<VReg> packBoth(const VectorBuilder& v, ValueId concat) {
  Selector& s = v.s;
  if (sizeOf(v.type) != 16 || sizeOf(v.lane) > 2) return std::nullopt;
  const ValueId low = s.ssa.operand(concat, 0);
  const ValueId high = s.ssa.operand(concat, 1);
  for (const Op op : {Op::NarrowSat, Op::NarrowUsat}) {
    const auto halves = [&](ValueId half) {
      return s.canAbsorb(half, Op::Lanewise) && ssa::isLanewise(s.ssa, half, op) &&
             sizeOf(s.ssa.typeOf(s.ssa.operand(half, 0))) == 16;
    };
    if (!halves(low) || !halves(high)) continue;
    const VectorBuilder from(s, s.ssa.typeOf(s.ssa.operand(low, 0)));
    return v.binary(packingOf(from, op), s.movable(s.ssa.operand(low, 0)), s.movable(s.ssa.operand(high, 0)));
  }
  return std::nullopt;
}

}  // namespace spillway::lower
