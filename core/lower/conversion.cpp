#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/lower/selector.h"

namespace spillway::lower {
namespace {

using namespace lir;

class ConversionRule {
 public:
  ConversionRule(Selector& selector, ValueId value)
      : s_(selector),
        op_(s_.ssa.opOf(value)),
        in_(s_.ssa.operand(value, 0)),
        from_(s_.ssa.typeOf(in_)),
        to_(s_.ssa.typeOf(value)),
        out_(Selector::resultOf(value)) {}

  ConversionRule(Selector& selector, Op op, Type from, Type to, VReg out)
      : s_(selector), op_(op), in_(kNo<ValueId>), from_(from), to_(to), out_(out) {}

  /// Between a float and 64 bits, or to any signed integer.
  void lowerFromRegister(VReg in) {
    if (op_ == Op::Itof) return convertInteger(useAny(in, 8));
    if (op_ == Op::Ftou) return floatToUnsigned64(in);
    if (op_ == Op::Utof) {
      s_.add(Opcode::UnsignedToFloat, {zeroedResult(), use(in, 8), earlyDef(s_.temporary(Kind::Qword), 8)});
    } else {
      s_.add(Opcode::TruncateFloat, {def(out_, sizeOf(to_)), use(in, sizeOf(from_))});
    }
  }

  void lower() {
    switch (op_) {
      case Op::Sext:
        return s_.extendInto(out_, in_, workingSize(to_), Extension::Sign);
      case Op::Zext:
        return s_.extendInto(out_, in_, workingSize(to_), Extension::Zero);
      case Op::Narrow:
        return s_.copy(out_, s_.movable(in_));
      case Op::Itof:
        return signedToFloat();
      case Op::Utof:
        return unsignedToFloat();
      case Op::Ftoi:
        return lowerFromRegister(s_.inRegister(in_));
      case Op::Ftou:
        return to_ == Type::I32 ? floatToUnsigned32() : lowerFromRegister(s_.inRegister(in_));
      case Op::Fconv:
        s_.addFloatUnary(s_.floatMnemonic(Mnemonic::Cvtss2sd, Mnemonic::Cvtsd2ss, from_), out_, in_);
        return;
      case Op::Bitcast:
        return bitcast();
      default:
        internalFault("no rule for this conversion");
    }
  }

 private:
  /// The conversion keeps the rest of its register. Starting from zeros, it need not wait for what was there.
  Spec zeroedResult() { return defReusing(out_, s_.constant(kindOf(to_), 0), sizeOf(to_)); }

  void convertInteger(const Spec& source) {
    const Mnemonic mnemonic = s_.floatMnemonic(Mnemonic::Cvtsi2ss, Mnemonic::Cvtsi2sd, to_);
    if (s_.hasAvx()) {
      s_.add(mnemonic, {zeroedResult(), firstAgain(sizeOf(to_)), source});
    } else {
      s_.add(mnemonic, {zeroedResult(), source});
    }
  }

  void signedToFloat() {
    const uint8_t size = sizeOf(from_);
    convertInteger(size < 4 ? useAny(s_.extended(in_, 4, Extension::Sign), 4) : s_.registerOrMemory(in_, size));
  }

  // A narrower unsigned number is a wider signed one.
  void unsignedToFloat() {
    if (from_ == Type::I64) return lowerFromRegister(s_.inRegister(in_));
    const uint8_t size = from_ == Type::I32 ? 8 : 4;
    convertInteger(use(s_.extended(in_, size, Extension::Zero), size));
  }

  Spec floatConstant(double value, Type type) {
    return s_.dataConstant(type == Type::F32 ? bitCast<uint32_t>(static_cast<float>(value)) : bitCast<uint64_t>(value),
                           sizeOf(type));
  }

  VReg withConstant(Mnemonic single, Mnemonic twice, Type type, VReg value, double constant) {
    const VReg out = s_.temporary(kindOf(type));
    s_.addFloatBinary(s_.floatMnemonic(single, twice, type), out, value, floatConstant(constant, type));
    return out;
  }

  /// `maxsd` gives its second operand for a NaN, which is just what is wanted here.
  VReg atLeastZero(VReg value, Type type) { return withConstant(Mnemonic::Maxss, Mnemonic::Maxsd, type, value, 0); }

  VReg truncate(VReg out, VReg value, Type type) {
    s_.add(s_.floatMnemonic(Mnemonic::Cvttss2si, Mnemonic::Cvttsd2si, type),
           {def(out, 8), useAny(value, sizeOf(type))});
    return out;
  }

  // Only a double holds 2^32 - 1 exactly.
  void floatToUnsigned32() {
    const VReg wide = from_ == Type::F64 ? s_.inRegister(in_) : s_.temporary(Kind::Double);
    if (from_ == Type::F32) s_.addFloatUnary(s_.vectorMnemonic(Mnemonic::Cvtss2sd), wide, in_);
    const VReg clamped =
        withConstant(Mnemonic::Minss, Mnemonic::Minsd, Type::F64, atLeastZero(wide, Type::F64), UINT32_MAX);
    truncate(out_, clamped, Type::F64);
  }

  VReg combine(Mnemonic mnemonic, VReg a, const Spec& b) {
    const VReg out = s_.temporary(Kind::Qword);
    s_.add(mnemonic, {defReusing(out, a, 8), b});
    return out;
  }

  // From 2^63 up the signed conversion gives just the top bit, and converting x - 2^63 gives the rest.
  void floatToUnsigned64(VReg in) {
    const VReg value = atLeastZero(in, from_);
    const VReg direct = truncate(s_.temporary(Kind::Qword), value, from_);
    const VReg excess = withConstant(Mnemonic::Subss, Mnemonic::Subsd, from_, value, 0x1p63);
    const VReg rest = truncate(s_.temporary(Kind::Qword), excess, from_);
    const VReg isLarge = combine(Mnemonic::Sar, direct, immediate(63));
    const VReg inRange = combine(Mnemonic::Or, combine(Mnemonic::And, isLarge, useAny(rest, 8)), useAny(direct, 8));
    s_.add(s_.floatMnemonic(Mnemonic::Ucomiss, Mnemonic::Ucomisd, from_),
           {use(value, sizeOf(from_)), floatConstant(0x1p64, from_)});
    s_.add(Mnemonic::Cmovcc, {defReusing(out_, s_.constant(Kind::Qword, UINT64_MAX), 8), useAny(inRange, 8)}).test = {
        Condition::B};
  }

  void bitcast() {
    if (isFloat(from_) == isFloat(to_)) return s_.copy(out_, s_.movable(in_));
    const uint8_t size = sizeOf(to_);
    const Mnemonic mnemonic = s_.vectorMnemonic(size == 4 ? Mnemonic::Movd : Mnemonic::Movq);
    s_.add(mnemonic, {def(out_, size), isFloat(to_) ? s_.registerOrMemory(in_, size) : use(s_.inRegister(in_), size)});
  }

  Selector& s_;
  Op op_;
  ValueId in_;
  Type from_;
  Type to_;
  VReg out_;
};

}  // namespace

void lowerConversion(Selector& selector, ValueId value) {
  const Op op = selector.ssa.opOf(value);
  if (op == Op::NarrowSat || op == Op::NarrowUsat) return lowerSaturatingNarrow(selector, value);
  ConversionRule(selector, value).lower();
}

VReg convertLane(Selector& selector, Op conversion, Type from, Type to, VReg lane) {
  const VReg out = selector.temporary(kindOf(to));
  ConversionRule(selector, conversion, from, to, out).lowerFromRegister(lane);
  return out;
}

}  // namespace spillway::lower
