#include <bit>

#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/lower/selector.h"

namespace spillway::lower {
namespace {

using namespace lir;

/// `value * scale`, as the index of an address.
struct Scaled {
  ValueId value;
  uint8_t scale;
};

/// `value + constant`, as a term of a sum.
struct Term {
  ValueId value;
  int64_t constant = 0;
};

class IntegerRule {
 public:
  IntegerRule(Selector& selector, ValueId value)
      : s_(selector),
        ssa_(selector.ssa),
        value_(value),
        op_(ssa_.opOf(value)),
        type_(ssa_.typeOf(value)),
        size_(workingSize(type_)),
        out_(Selector::resultOf(value)),
        a_(ssa_.operandsOf(value).front()),
        b_(ssa_.operandsOf(value).back()) {
    if (isCommutative(op_) && rankAsSecond(a_) > rankAsSecond(b_)) std::swap(a_, b_);
  }

  void lower() {
    switch (op_) {
      case Op::Add:
        return lowerAdd();
      case Op::Sub:
        return lowerSub();
      case Op::Mul:
        return lowerMul();
      case Op::MulHigh:
        return multiplyHigh(Mnemonic::Imul);
      case Op::UmulHigh:
        return multiplyHigh(Mnemonic::Mul);
      case Op::AddSat:
      case Op::SubSat:
      case Op::UaddSat:
      case Op::UsubSat:
        return lowerSaturatingSum(s_, value_);
      case Op::Bswap:
        return swapBytes();
      case Op::And:
        return lowerAnd();
      case Op::Or:
        return twoAddress(Mnemonic::Or);
      case Op::Xor:
        return twoAddress(Mnemonic::Xor);
      case Op::Neg:
        return inPlace(Mnemonic::Neg);
      case Op::Not:
        return inPlace(Mnemonic::Not);
      case Op::Abs:
        return lowerAbs();
      case Op::Min:
        return takeSecondIf(Condition::G);
      case Op::Max:
        return takeSecondIf(Condition::L);
      case Op::Umin:
        return takeSecondIf(Condition::A);
      case Op::Umax:
        return takeSecondIf(Condition::B);
      case Op::Shl:
        return lowerShift(Mnemonic::Shl, Mnemonic::Shlx);
      case Op::Shr:
        return lowerShift(Mnemonic::Sar, Mnemonic::Sarx);
      case Op::Ushr:
        return lowerShift(Mnemonic::Shr, Mnemonic::Shrx);
      case Op::Rotl:
        return lowerShift(Mnemonic::Rol, std::nullopt);
      case Op::Rotr:
        return lowerShift(Mnemonic::Ror, std::nullopt);
      case Op::Clz:
        return lowerClz();
      case Op::Ctz:
        return lowerCtz();
      case Op::Popcnt:
        s_.add(Mnemonic::Popcnt, {def(out_, size_), widened(a_, Extension::Zero)});
        return;
      default:
        return lowerDivision();
    }
  }

 private:
  bool isNarrow() const { return sizeOf(type_) < size_; }
  VReg temporary() { return s_.temporary(size_ == 8 ? Kind::Qword : Kind::Dword); }

  /// Only the second operand can be an immediate or memory.
  int rankAsSecond(ValueId value) const {
    if (ssa_.isConstant(value)) return 2;
    return s_.canAbsorbLoad(value) ? 1 : 0;
  }

  Spec widened(ValueId value, Extension extension) {
    return isNarrow() ? useAny(s_.extended(value, size_, extension), size_) : s_.registerOrMemory(value, size_);
  }

  void inPlace(Mnemonic mnemonic) { s_.add(mnemonic, {defReusing(out_, s_.movable(a_), size_)}); }

  void twoAddress(Mnemonic mnemonic) {
    const Spec second = a_ == b_ && !ssa_.isConstant(a_) ? firstAgain(size_) : s_.registerMemoryOrImmediate(b_, size_);
    const bool commutes = isCommutative(op_) && second.is == Spec::Is::Operand && !ssa_.isConstant(a_);
    s_.add(mnemonic, {defReusing(out_, s_.movable(a_), size_), second}).commutes = commutes;
  }

  std::optional<Scaled> asScaled(ValueId value) const {
    const bool isShift = s_.canAbsorb(value, Op::Shl);
    if ((!isShift && !s_.canAbsorb(value, Op::Mul)) || !ssa_.isConstant(ssa_.operand(value, 1))) return std::nullopt;
    const uint64_t bits = ssa_.bitsOf(ssa_.operand(value, 1));
    const uint64_t scale = isShift ? uint64_t{1} << std::min<uint64_t>(bits, 4) : bits;
    if (scale != 2 && scale != 4 && scale != 8) return std::nullopt;
    return Scaled{ssa_.operand(value, 0), static_cast<uint8_t>(scale)};
  }

  void lea(VReg base, Scaled index, int32_t displacement) {
    s_.add(Mnemonic::Lea, {def(out_, size_), sumOf(base, s_.inRegister(index.value), index.scale, displacement)});
  }

  void leaOfSum(ValueId a, ValueId b, int32_t displacement) {
    if (asScaled(a) && !asScaled(b)) std::swap(a, b);
    lea(s_.inRegister(a), asScaled(b).value_or(Scaled{b, 1}), displacement);
  }

  /// Takes off a constant that has been added to a term for the sake of this sum alone. Without optimisation, that
  /// line keeps its own instruction.
  Term asTerm(ValueId value) const {
    if (s_.options.opt == 0 || !s_.canAbsorb(value, Op::Add) || ssa_.isConstant(ssa_.operand(value, 0))) return {value};
    const std::optional<int32_t> number = s_.immediateOf(ssa_.operand(value, 1));
    return number ? Term{ssa_.operand(value, 0), *number} : Term{value};
  }

  /// Adds the `lea` for `a + b + number`, and says so, if a constant then needs no instruction of its own. That may be
  /// in either term, since a sum is the same in any order.
  bool gathersConstants(ValueId a, ValueId b, int32_t number) {
    const Term first = asTerm(a);
    const Term second = asTerm(b);
    const int64_t displacement = first.constant + second.constant + number;
    if ((first.value == a && second.value == b) || !fits<int32_t>(displacement)) return false;
    leaOfSum(first.value, second.value, static_cast<int32_t>(displacement));
    return true;
  }

  void lowerAdd() {
    if (const std::optional<int32_t> number = s_.immediateOf(b_)) return addImmediate(*number);
    if (!ssa_.isConstant(b_) && !s_.canAbsorbLoad(b_) && gathersConstants(a_, b_, 0)) return;
    if (asScaled(a_) || asScaled(b_)) return leaOfSum(a_, b_, 0);
    if (s_.canAbsorbLoad(b_) || ssa_.isConstant(b_)) return twoAddress(Mnemonic::Add);
    s_.add(Opcode::Add, {def(out_, size_), plain(a_), plain(b_)});
  }

  /// In a register or its spill slot, but never an absorbed load.
  Spec plain(ValueId value) {
    return isNarrow() ? use(s_.inRegister(value), size_) : useAny(s_.inRegister(value), size_);
  }

  void addImmediate(int32_t number) {
    if (const std::optional<Scaled> index = asScaled(a_)) return lea(kNo<VReg>, *index, number);
    if (s_.canAbsorb(a_, Op::Add) && !ssa_.isConstant(ssa_.operand(a_, 0)) && !ssa_.isConstant(ssa_.operand(a_, 1))) {
      if (gathersConstants(ssa_.operand(a_, 0), ssa_.operand(a_, 1), number)) return;
      return leaOfSum(ssa_.operand(a_, 0), ssa_.operand(a_, 1), number);
    }
    s_.add(Opcode::Add, {def(out_, size_), plain(a_), immediate(number)});
  }

  void lowerSub() {
    const std::optional<int32_t> number = s_.immediateOf(b_);
    if (number && *number != INT32_MIN) return addImmediate(-*number);
    twoAddress(Mnemonic::Sub);
  }

  void lowerMul() {
    const uint64_t factor = ssa_.isConstant(b_) ? ssa_.bitsOf(b_) : 0;
    if (factor == 2) {
      s_.add(Opcode::Add, {def(out_, size_), use(s_.inRegister(a_), size_), use(s_.inRegister(a_), size_)});
    } else if (factor > 2 && std::has_single_bit(factor)) {
      s_.add(Mnemonic::Shl, {defReusing(out_, s_.movable(a_), size_), immediate(std::countr_zero(factor))});
    } else if (factor == 3 || factor == 5 || factor == 9) {
      lea(s_.inRegister(a_), {a_, static_cast<uint8_t>(factor - 1)}, 0);
    } else if (const std::optional<int32_t> number = s_.immediateOf(b_)) {
      s_.add(Mnemonic::Imul, {def(out_, size_), s_.registerOrMemory(a_, size_), immediate(*number)});
    } else {
      twoAddress(Mnemonic::Imul);
    }
  }

  // The second operand is the constant, which can go straight into rax.
  void multiplyHigh(Mnemonic mnemonic) {
    if (isNarrow()) return multiplyHighOfNarrow(isUnsigned(op_) ? Extension::Zero : Extension::Sign);
    s_.add(mnemonic, {defFixed(out_, Reg::Rdx), useFixed(s_.movable(b_), Reg::Rax), useAny(s_.inRegister(a_), size_)})
        .clobbers = {Reg::Rax, Reg::Rdx};
  }

  // 32 bits hold the whole product.
  void multiplyHighOfNarrow(Extension extension) {
    const VReg first = s_.extended(a_, size_, extension);
    const VReg product = temporary();
    s_.add(Mnemonic::Imul, {defReusing(product, first, size_), widened(b_, extension)});
    s_.add(Mnemonic::Shr, {defReusing(out_, product, size_), immediate(widthOf(type_))});
  }

  // `bswap` has no form for 16 bits.
  void swapBytes() {
    if (type_ == Type::I8) return s_.copy(out_, s_.movable(a_));
    if (type_ != Type::I16) return inPlace(Mnemonic::Bswap);
    s_.add(Mnemonic::Rol, {defReusing(out_, s_.movable(a_), 2), immediate(8)});
  }

  void lowerAnd() {
    if (ssa_.isConstant(b_) && fits<uint32_t>(static_cast<int64_t>(ssa_.bitsOf(b_))))
      return maskWith(static_cast<uint32_t>(ssa_.bitsOf(b_)));
    if (s_.canAbsorb(b_, Op::Not)) std::swap(a_, b_);
    if (!s_.hasBmi() || !s_.canAbsorb(a_, Op::Not)) return twoAddress(Mnemonic::And);
    s_.add(Mnemonic::Andn,
           {def(out_, size_), use(s_.inRegister(ssa_.operand(a_, 0)), size_), s_.registerOrMemory(b_, size_)});
  }

  // A 32-bit instruction clears the upper half by itself, and its immediate is not sign-extended into it.
  void maskWith(uint32_t mask) {
    if (mask == UINT8_MAX || mask == UINT16_MAX) {
      s_.add(Mnemonic::Movzx, {def(out_, 4), s_.registerOrMemory(a_, mask == UINT8_MAX ? 1 : 2)});
    } else if (mask == UINT32_MAX) {
      s_.add(Mnemonic::Mov, {def(out_, 4), s_.registerOrMemory(a_, 4)});
    } else {
      const int64_t number = signExtend(mask, std::min(widthOf(type_), 32U));
      s_.add(Mnemonic::And, {defReusing(out_, s_.movable(a_), 4), immediate(number)});
    }
  }

  void moveIf(Condition condition, VReg out, VReg otherwise, const Spec& source) {
    s_.add(Mnemonic::Cmovcc, {defReusing(out, otherwise, size_), source}).test = {condition};
  }

  Spec plain(VReg vreg) const { return isNarrow() ? use(vreg, size_) : useAny(vreg, size_); }

  void lowerAbs() {
    const VReg value = s_.inRegister(a_);
    const VReg negated = temporary();
    s_.add(Mnemonic::Neg, {defReusing(negated, value, sizeOf(type_))});
    moveIf(Condition::S, out_, negated, plain(value));
  }

  void takeSecondIf(Condition condition) {
    const VReg first = s_.inRegister(a_);
    const VReg second = s_.inRegister(b_);
    s_.add(Mnemonic::Cmp, {use(first, sizeOf(type_)), useAny(second, sizeOf(type_))});
    moveIf(condition, out_, first, plain(second));
  }

  void lowerShift(Mnemonic byCl, std::optional<Mnemonic> byAnyRegister) {
    const uint8_t size = op_ == Op::Shl ? size_ : sizeOf(type_);
    if (ssa_.isConstant(b_)) {
      s_.add(byCl, {defReusing(out_, s_.movable(a_), size),
                    immediate(static_cast<int64_t>(ssa_.bitsOf(b_) % widthOf(type_)))});
      return;
    }
    // The machine takes a count modulo 32 at the least. A rotation comes out the same for that, and a shift does not.
    const VReg count = isNarrow() && byAnyRegister ? reducedCount() : s_.movable(b_);
    if (s_.hasBmi() && byAnyRegister && size == size_) {
      s_.add(*byAnyRegister, {def(out_, size), s_.registerOrMemory(a_, size), use(count, size)});
    } else {
      s_.add(byCl, {defReusing(out_, s_.movable(a_), size), useFixed(count, Reg::Rcx, 1)});
    }
  }

  VReg reducedCount() {
    const VReg count = temporary();
    s_.add(Mnemonic::And, {defReusing(count, s_.movable(b_), 4), immediate(widthOf(type_) - 1)});
    return count;
  }

  /// `bsf` or `bsr`, which leave their result undefined for zero.
  void scanBits(Mnemonic mnemonic, VReg out, const Spec& source, uint64_t resultForZero) {
    const VReg fallback = s_.constantInRegister(s_.lir.vregs[out].kind, resultForZero);
    const VReg position = temporary();
    s_.add(mnemonic, {def(position, size_), source});
    moveIf(Condition::E, out, position, plain(fallback));
  }

  void lowerClz() {
    const Spec source = widened(a_, Extension::Zero);
    const unsigned width = widthOf(type_);
    const VReg partial = isNarrow() || !s_.hasBmi() ? temporary() : out_;
    if (!s_.hasBmi()) {
      // The highest bit's position, with its low bits flipped, is the number of zeros above it.
      scanBits(Mnemonic::Bsr, partial, source, 2 * width - 1);
      s_.add(Mnemonic::Xor, {defReusing(out_, partial, 4), immediate(width - 1)});
      return;
    }
    s_.add(Mnemonic::Lzcnt, {def(partial, size_), source});
    if (isNarrow()) s_.add(Mnemonic::Sub, {defReusing(out_, partial, 4), immediate(32 - width)});
  }

  void lowerCtz() {
    if (isNarrow()) {
      // A one just above the value stops the count at its width, before any junk.
      const VReg fenced = temporary();
      s_.add(Mnemonic::Or, {defReusing(fenced, s_.movable(a_), 4), immediate(int64_t{1} << widthOf(type_))});
      s_.add(s_.hasBmi() ? Mnemonic::Tzcnt : Mnemonic::Bsf, {def(out_, 4), useAny(fenced, 4)});
    } else if (s_.hasBmi()) {
      s_.add(Mnemonic::Tzcnt, {def(out_, size_), s_.registerOrMemory(a_, size_)});
    } else {
      scanBits(Mnemonic::Bsf, out_, s_.registerOrMemory(a_, size_), widthOf(type_));
    }
  }

  // Narrow values are divided as 32 bits, where their MIN divided by -1 cannot overflow.
  void lowerDivision() {
    require(isDivision(op_), "no rule for this operation on integers");
    const bool isSigned = op_ == Op::Div || op_ == Op::Rem;
    const Extension extension = isSigned ? Extension::Sign : Extension::Zero;
    const VReg divisor = s_.extended(b_, size_, extension);
    if (ssa_.mayTrap(value_)) {
      s_.add(Mnemonic::Cmp, {useAny(divisor, size_), immediate(0)});
      s_.trapIf(Condition::E, RuntimeEntry::TrapDivZero);
    }
    const VReg dividend = isNarrow() ? s_.extended(a_, size_, extension) : s_.movable(a_);
    const bool mayOverflow = isSigned && !isNarrow() && (!ssa_.isConstant(b_) || s_.immediateOf(b_) == -1);
    const Reg result = op_ == Op::Div || op_ == Op::Udiv ? Reg::Rax : Reg::Rdx;
    s_.add(mayOverflow ? Opcode::GuardedDivide : Opcode::Divide, isSigned ? Mnemonic::Idiv : Mnemonic::Div,
           {defFixed(out_, result), useFixed(dividend, Reg::Rax), useAny(divisor, size_)})
        .clobbers = {Reg::Rax, Reg::Rdx};
  }

  Selector& s_;
  const ssa::Function& ssa_;
  ValueId value_;
  Op op_;
  Type type_;
  uint8_t size_;
  VReg out_;
  ValueId a_;
  ValueId b_;
};

}  // namespace

void lowerInteger(Selector& selector, ValueId value) { IntegerRule(selector, value).lower(); }

}  // namespace spillway::lower
