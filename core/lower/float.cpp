#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/lower/selector.h"

namespace spillway::lower {
namespace {

using namespace lir;

constexpr uint8_t kPackedSize = 16;

/// The immediate of `roundsd`. Bit 3 keeps it from raising the inexact flag.
enum class Rounding : uint8_t { Nearest = 8, Down, Up, TowardZero };

class FloatRule {
 public:
  FloatRule(Selector& selector, ValueId value)
      : s_(selector),
        op_(s_.ssa.opOf(value)),
        type_(s_.ssa.typeOf(value)),
        size_(sizeOf(type_)),
        sign_(signBit(widthOf(type_))),
        out_(Selector::resultOf(value)),
        a_(s_.ssa.operandsOf(value).front()),
        b_(s_.ssa.operandsOf(value).back()) {}

  void lower() {
    switch (op_) {
      case Op::Add:
        return arithmetic(Mnemonic::Addss, Mnemonic::Addsd);
      case Op::Sub:
        return arithmetic(Mnemonic::Subss, Mnemonic::Subsd);
      case Op::Mul:
        return arithmetic(Mnemonic::Mulss, Mnemonic::Mulsd);
      case Op::Div:
        return arithmetic(Mnemonic::Divss, Mnemonic::Divsd);
      case Op::Min:
        return minOrMax(type_ == Type::F32 ? Mnemonic::Minss : Mnemonic::Minsd);
      case Op::Max:
        return minOrMax(type_ == Type::F32 ? Mnemonic::Maxss : Mnemonic::Maxsd);
      case Op::Neg:
        return withMask(Mnemonic::Xorps, out_, a_, sign_);
      case Op::Abs:
        return withMask(Mnemonic::Andps, out_, a_, sign_ - 1);
      case Op::Copysign:
        return copySign();
      case Op::Sqrt:
        s_.addFloatUnary(s_.floatMnemonic(Mnemonic::Sqrtss, Mnemonic::Sqrtsd, type_), out_, a_);
        return;
      case Op::Floor:
        return round(Rounding::Down);
      case Op::Ceil:
        return round(Rounding::Up);
      case Op::Trunc:
        return round(Rounding::TowardZero);
      case Op::Nearest:
        return round(Rounding::Nearest);
      default:
        internalFault("no rule for this operation on floats");
    }
  }

 private:
  void arithmetic(Mnemonic single, Mnemonic twice) {
    const bool commutes = isCommutative(op_);
    if (commutes && (s_.ssa.isConstant(a_) || (s_.canAbsorbLoad(a_) && !s_.ssa.isConstant(b_)))) std::swap(a_, b_);
    const VReg first = s_.inRegister(a_);
    const Spec second = a_ == b_ && !s_.hasAvx() ? firstAgain(size_) : s_.registerOrMemory(b_, size_);
    s_.addFloatBinary(s_.floatMnemonic(single, twice, type_), out_, first, second).commutes =
        commutes && !s_.hasAvx() && second.is == Spec::Is::Operand;
  }

  void minOrMax(Mnemonic sse) {
    s_.add(Opcode::FloatMinMax, sse, {defReusing(out_, s_.movable(a_), size_), use(s_.inRegister(b_), size_)});
  }

  void withMask(Mnemonic sse, VReg out, ValueId value, uint64_t mask) {
    const VReg in = s_.inRegister(value);
    s_.addFloatBinary(s_.vectorMnemonic(sse), out, in, s_.dataConstant(mask, kPackedSize));
  }

  void copySign() {
    const VReg magnitude = s_.temporary(kindOf(type_));
    const VReg sign = s_.temporary(kindOf(type_));
    withMask(Mnemonic::Andps, magnitude, a_, sign_ - 1);
    withMask(Mnemonic::Andps, sign, b_, sign_);
    s_.addFloatBinary(s_.vectorMnemonic(Mnemonic::Orps), out_, magnitude, use(sign, kPackedSize));
  }

  void round(Rounding rounding) {
    s_.addFloatUnary(s_.floatMnemonic(Mnemonic::Roundss, Mnemonic::Roundsd, type_), out_, a_,
                     static_cast<int>(rounding));
  }

  Selector& s_;
  Op op_;
  Type type_;
  uint8_t size_;
  uint64_t sign_;
  VReg out_;
  ValueId a_;
  ValueId b_;
};

}  // namespace

void lowerFloat(Selector& selector, ValueId value) { FloatRule(selector, value).lower(); }

}  // namespace spillway::lower
