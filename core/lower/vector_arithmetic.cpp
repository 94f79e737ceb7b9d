// Arithmetic, logic and shifts on lanes, and the sequences for what a level has no instruction for.

#include "core/lower/vector_builder.h"

namespace spillway::lower {
namespace {

using M = Mnemonic;

/// Stands where no level has an instruction.
constexpr M kMissing = M::Nop;

constexpr ByLane kShiftLeft = {kMissing, M::Vpsllw, M::Vpslld, M::Vpsllq};
constexpr ByLane kShiftRight = {kMissing, M::Vpsrlw, M::Vpsrld, M::Vpsrlq};

M floatInstruction(const VectorBuilder& v, Op op) {
  switch (op) {
    case Op::Add:
      return v.byFloat(M::Vaddps, M::Vaddpd);
    case Op::Sub:
      return v.byFloat(M::Vsubps, M::Vsubpd);
    case Op::Mul:
      return v.byFloat(M::Vmulps, M::Vmulpd);
    case Op::Div:
      return v.byFloat(M::Vdivps, M::Vdivpd);
    case Op::Sqrt:
      return v.byFloat(M::Vsqrtps, M::Vsqrtpd);
    case Op::Neg:
      return v.byFloat(M::Vxorps, M::Vxorpd);
    case Op::Abs:
      return v.byFloat(M::Vandps, M::Vandpd);
    default:
      return kMissing;
  }
}

M integerInstruction(const VectorBuilder& v, Op op) {
  const auto ifEvex = [&](M mnemonic) { return v.hasEvex() ? mnemonic : kMissing; };
  // The names that give a lane's width are EVEX's alone, and longer, so they are for where a mask needs them.
  const auto logic = [&](M plain, M dwords, M qwords) {
    return v.isMasked() ? v.byLane({plain, plain, dwords, qwords}) : plain;
  };
  switch (op) {
    case Op::Add:
      return v.byLane(kPackedAdd);
    case Op::Sub:
    case Op::Neg:
      return v.byLane(kPackedSub);
    case Op::AddSat:
      return v.byLane({M::Vpaddsb, M::Vpaddsw, kMissing, kMissing});
    case Op::SubSat:
      return v.byLane({M::Vpsubsb, M::Vpsubsw, kMissing, kMissing});
    case Op::UaddSat:
      return v.byLane({M::Vpaddusb, M::Vpaddusw, kMissing, kMissing});
    case Op::UsubSat:
      return v.byLane({M::Vpsubusb, M::Vpsubusw, kMissing, kMissing});
    case Op::Mul:
      return v.byLane({kMissing, M::Vpmullw, M::Vpmulld, ifEvex(M::Vpmullq)});
    case Op::Abs:
      return v.byLane({M::Vpabsb, M::Vpabsw, M::Vpabsd, ifEvex(M::Vpabsq)});
    case Op::Min:
      return v.byLane({M::Vpminsb, M::Vpminsw, M::Vpminsd, ifEvex(M::Vpminsq)});
    case Op::Max:
      return v.byLane({M::Vpmaxsb, M::Vpmaxsw, M::Vpmaxsd, ifEvex(M::Vpmaxsq)});
    case Op::Umin:
      return v.byLane({M::Vpminub, M::Vpminuw, M::Vpminud, ifEvex(M::Vpminuq)});
    case Op::Umax:
      return v.byLane({M::Vpmaxub, M::Vpmaxuw, M::Vpmaxud, ifEvex(M::Vpmaxuq)});
    case Op::And:
      return logic(M::Vpand, M::Vpandd, M::Vpandq);
    case Op::Or:
      return logic(M::Vpor, M::Vpord, M::Vporq);
    case Op::Xor:
    case Op::Not:
      return logic(M::Vpxor, M::Vpxord, M::Vpxorq);
    case Op::Shl:
      return v.byLane(kShiftLeft);
    case Op::Ushr:
      return v.byLane(kShiftRight);
    case Op::Shr:
      return v.byLane({kMissing, M::Vpsraw, M::Vpsrad, ifEvex(M::Vpsraq)});
    default:
      return kMissing;
  }
}

M instructionFor(const VectorBuilder& v, Op op) {
  return isFloat(v.lane) ? floatInstruction(v, op) : integerInstruction(v, op);
}

/// An immediate, or the low end of an xmm register. The machine would not reduce it.
Spec shiftCount(const VectorBuilder& v, ValueId count) {
  Selector& s = v.s;
  const unsigned longest = widthOf(v.lane) - 1;
  if (s.ssa.isConstant(count)) return lir::immediate(static_cast<int64_t>(s.ssa.bitsOf(count) & longest));
  const VReg reduced = s.temporary(Kind::Dword);
  const VReg moved = s.temporary(Kind::V128Qword);
  s.add(M::And, {lir::defReusing(reduced, s.movable(count), 4), lir::immediate(longest)});
  s.add(v.spelled(M::Vmovd), {lir::def(moved, 16), lir::useAny(reduced, 4)});
  return lir::useAny(moved, 16);
}

VReg applyInstruction(const VectorBuilder& v, M mnemonic, Op op, ValueId a, ValueId b) {
  Selector& s = v.s;
  const uint64_t sign = signBit(widthOf(v.lane));
  if (infoOf(op).signature == Signature::Shift) {
    const Spec count = shiftCount(v, b);
    return v.binary(mnemonic, s.movable(a), count);
  }
  if (op == Op::Not) return v.binary(mnemonic, s.movable(a), v.repeated(v.lane, UINT64_MAX));
  if (isFloat(v.lane) && (op == Op::Neg || op == Op::Abs)) {
    return v.binary(mnemonic, s.movable(a), v.repeated(v.lane, op == Op::Neg ? sign : ~sign));
  }
  if (op == Op::Abs || op == Op::Sqrt) return v.unary(mnemonic, v.absorbing(a));
  if (isCommutative(op) && v.prefersMemory(a) && !v.prefersMemory(b)) std::swap(a, b);
  const VReg first = op == Op::Neg ? v.zero() : s.movable(a);
  const VReg result = v.binary(mnemonic, first, v.absorbing(b));
  return isCommutative(op) ? v.commuting(result) : result;
}

// The machine gives its second operand for a NaN and for two zeros, so it is asked both ways round. An `or` of the
// answers keeps a NaN and a minus. For `max`, they differ in a zero's sign alone, and subtracting that takes it away.
VReg floatMinMax(const VectorBuilder& v, Op op, VReg a, VReg b) {
  const M mnemonic = op == Op::Min ? v.byFloat(M::Vminps, M::Vminpd) : v.byFloat(M::Vmaxps, M::Vmaxpd);
  const VReg oneWay = v.binary(mnemonic, a, b);
  const VReg otherWay = v.binary(mnemonic, b, a);
  if (op == Op::Min) return v.binary(M::Vorps, oneWay, otherWay);
  const VReg difference = v.binary(M::Vxorps, oneWay, otherWay);
  return v.binary(v.byFloat(M::Vsubps, M::Vsubpd), v.binary(M::Vorps, otherWay, difference), difference);
}

// The low byte of a product of words depends on their low bytes alone.
VReg multiplyBytes(const VectorBuilder& v, VReg a, VReg b) {
  if (sizeOf(v.type) < 16) {
    const VReg wideA = v.unary(M::Vpmovzxbw, v.in(a));
    const VReg wideB = v.unary(M::Vpmovzxbw, v.in(b));
    const VReg words = v.binary(M::Vpmullw, wideA, wideB);
    return v.binary(M::Vpshufb, words, v.data(fromLanes(Type::I8, 8, [](size_t i) { return 2 * i; })));
  }
  const VReg words = v.binary(M::Vpmullw, a, b);
  const VReg even = v.binary(M::Vpand, words, v.repeated(Type::I16, 0x00ff));
  const VReg oddOfA = v.binary(M::Vpsrlw, a, lir::immediate(8));
  const VReg oddOfB = v.binary(M::Vpand, b, v.repeated(Type::I16, 0xff00));
  return v.binary(M::Vpor, even, v.binary(M::Vpmullw, oddOfA, oddOfB));
}

// Long multiplication in halves. The product of the two high ones lies above the result.
VReg multiplyQwords(const VectorBuilder& v, VReg a, VReg b) {
  const Spec half = lir::immediate(32);
  const VReg highByLow = v.binary(M::Vpmuludq, v.binary(M::Vpsrlq, a, half), b);
  const VReg lowByHigh = v.binary(M::Vpmuludq, v.binary(M::Vpsrlq, b, half), a);
  const VReg middle = v.binary(M::Vpsllq, v.binary(M::Vpaddq, highByLow, lowByHigh), half);
  return v.binary(M::Vpaddq, middle, v.binary(M::Vpmuludq, a, b));
}

VReg absOfQwords(const VectorBuilder& v, VReg a) {
  const VReg sign = v.binary(v.byLane(kPackedGreater), v.zero(), a);
  return v.binary(M::Vpsubq, v.binary(M::Vpxor, a, sign), sign);
}

VReg minMaxOfQwords(const VectorBuilder& v, Op op, VReg a, VReg b) {
  const auto ordered = [&](VReg x) {
    return op == Op::Min || op == Op::Max ? x : v.binary(M::Vpxor, x, v.repeated(v.lane, signBit(64)));
  };
  const VReg left = ordered(a);
  const VReg isGreater = v.binary(v.byLane(kPackedGreater), left, ordered(b));
  return op == Op::Max || op == Op::Umax ? blend(v, isGreater, a, b) : blend(v, isGreater, b, a);
}

/// All ones in each lane of 32 or 64 bits that is negative.
VReg spreadSigns(const VectorBuilder& v, VReg a) {
  const M shift = integerInstruction(v, Op::Shr);
  if (shift == kMissing) return v.binary(v.byLane(kPackedGreater), v.zero(), a);
  return v.binary(shift, a, lir::immediate(widthOf(v.lane) - 1));
}

// A lane overflows if it ends with another sign than `a` has, although `b` pulled it further that way.
VReg saturateSigned(const VectorBuilder& v, bool adds, VReg a, VReg b) {
  const VReg wrapped = v.binary(v.byLane(adds ? kPackedAdd : kPackedSub), a, b);
  const VReg turned = v.binary(M::Vpxor, a, wrapped);
  const VReg overflows = spreadSigns(v, v.binary(adds ? M::Vpandn : M::Vpand, v.binary(M::Vpxor, a, b), turned));
  const VReg sign = spreadSigns(v, a);
  const VReg limit = v.binary(M::Vpxor, sign, v.repeated(v.lane, lowMask(widthOf(v.lane) - 1)));
  return v.binary(M::Vpxor, v.binary(M::Vpand, v.binary(M::Vpxor, limit, wrapped), overflows), wrapped);
}

// Unsigned, `a` is first brought to where `b` leaves it room.
VReg saturateWithoutInstruction(const VectorBuilder& v, Op op, VReg a, VReg b) {
  if (op == Op::UaddSat) return v.binary(v.byLane(kPackedAdd), minOrMaxOfLanes(v, Op::Umin, v.inverted(b), a), b);
  if (op == Op::UsubSat) return v.binary(v.byLane(kPackedSub), minOrMaxOfLanes(v, Op::Umax, a, b), b);
  return saturateSigned(v, op == Op::AddSat, a, b);
}

/// In each lane, `bits` shifted to the right. Bytes are shifted as words, so the caller must allow for their
/// neighbours.
Spec shiftedConstant(const VectorBuilder& v, uint64_t bits, const Spec& count) {
  if (count.is == Spec::Is::Immediate) return v.repeated(v.lane, bits >> count.immediate);
  return v.any(v.binary(v.lane == Type::I8 ? M::Vpsrlw : M::Vpsrlq, v.load(v.repeated(v.lane, bits)), count));
}

/// In each byte, the low bits that a shift does not push out.
Spec survivingBits(const VectorBuilder& v, const Spec& count) {
  if (count.is == Spec::Is::Immediate) return v.repeated(Type::I8, 0xff >> count.immediate);
  const VReg inLowBytes = v.binary(M::Vpsrlw, v.load(v.repeated(Type::I16, 0x00ff)), count);
  return v.any(v.binary(M::Vpshufb, inLowBytes, v.repeated(Type::I8, 0)));
}

// Bytes are shifted as words, less the bits that would cross between them. An arithmetic shift is a logical one whose
// sign, wherever it has landed, is then extended: (x ^ sign) - sign.
VReg shiftWithoutInstruction(const VectorBuilder& v, Op op, VReg a, const Spec& count) {
  if (op == Op::Shl) return v.binary(M::Vpsllw, v.binary(M::Vpand, a, survivingBits(v, count)), count);
  VReg logical = v.binary(v.lane == Type::I8 ? M::Vpsrlw : M::Vpsrlq, a, count);
  if (v.lane == Type::I8) logical = v.binary(M::Vpand, logical, survivingBits(v, count));
  if (op == Op::Ushr) return logical;
  const Spec sign = shiftedConstant(v, signBit(widthOf(v.lane)), count);
  return v.binary(v.byLane(kPackedSub), v.binary(M::Vpxor, logical, sign), sign);
}

}  // namespace

bool isMaskable(const VectorBuilder& v, ValueId value) {
  const Op op = ssa::lanewiseOpOf(v.s.ssa, value);
  const bool isLogic = op == Op::And || op == Op::Or || op == Op::Xor || op == Op::Not;
  return instructionFor(v, op) != kMissing && (!isLogic || sizeOf(v.lane) >= 4);
}

VReg minOrMaxOfLanes(const VectorBuilder& v, Op op, VReg a, VReg b) {
  const M mnemonic = integerInstruction(v, op);
  return mnemonic == kMissing ? minMaxOfQwords(v, op, a, b) : v.binary(mnemonic, a, b);
}

VReg computeLanes(const VectorBuilder& v, ValueId value) {
  Selector& s = v.s;
  const Op op = ssa::lanewiseOpOf(s.ssa, value);
  const ValueId first = s.ssa.operand(value, 0);
  const ValueId last = s.ssa.operandsOf(value).back();
  if (const M mnemonic = instructionFor(v, op); mnemonic != kMissing)
    return applyInstruction(v, mnemonic, op, first, last);

  const VReg a = s.movable(first);
  if (infoOf(op).signature == Signature::Shift) return shiftWithoutInstruction(v, op, a, shiftCount(v, last));
  if (op == Op::Abs) return absOfQwords(v, a);
  const VReg b = s.movable(last);
  if (op == Op::Mul) return v.lane == Type::I8 ? multiplyBytes(v, a, b) : multiplyQwords(v, a, b);
  if (!isMinOrMax(op)) return saturateWithoutInstruction(v, op, a, b);
  return isFloat(v.lane) ? floatMinMax(v, op, a, b) : minMaxOfQwords(v, op, a, b);
}

}  // namespace spillway::lower
