#include "core/opt/simplify.h"

#include <algorithm>
#include <bit>

#include "core/base/bits.h"
#include "core/opt/evaluate.h"
#include "core/opt/simplify_vectors.h"

namespace spillway::opt {
namespace {

using ssa::ValueId;

/// Whether (x op a) op b is x op (a op b), for integers.
bool isAssociative(Op op) { return op == Op::Add || op == Op::Mul || op == Op::Xor || isIdempotent(op); }

// Floats get next to nothing: x + 0 is not x for -0, and x - x is not 0 for an infinity.
class Simplifier {
 public:
  Simplifier(ssa::Function& function, ValueId value)
      : function_(function), self_(value), op_(function.opOf(value)), type_(function.typeOf(value)) {}

  ValueId simplify() {
    if (op_ == Op::Copy) return function_.values[self_].detail == 0 ? operand(0) : self_;
    if (isVectorOp(op_)) return simplifyVector(function_, self_);
    if (!isArithmetic(op_)) return simplifyChecks();
    if (op_ == Op::Offset) return simplifyOffset();
    if (op_ == Op::Select) return simplifySelect();
    if (op_ == Op::Fma) return simplifyFma();
    const std::span<const ValueId> operands = function_.operandsOf(self_);
    const ValueId a = operands.front();
    const ValueId b = operands.back();
    if (function_.isConstant(a) && function_.isConstant(b) && !function_.mayTrap(self_)) {
      return constant(evaluate(op_, function_.typeOf(a), type_, function_.bitsOf(a), function_.bitsOf(b)));
    }
    if (operands.size() == 1) return simplifyUnary(a);
    putConstantSecond();
    if (!isInteger(function_.typeOf(a))) return self_;
    if (a == b) return simplifyWithItself(a);
    if (function_.isConstant(operand(1))) return simplifyWithConstant(operand(0), function_.bitsOf(operand(1)));
    return op_ == Op::Sub && function_.isConstant(a, 0) ? become(Op::Neg, {b}) : self_;
  }

 private:
  ValueId operand(size_t index) const { return function_.operand(self_, index); }
  ValueId constant(uint64_t bits) { return function_.constant(type_, bits); }

  /// Rewrites the instruction in place, with no more operands than it had.
  ValueId become(Op op, std::initializer_list<ValueId> operands) {
    op_ = op;
    function_.values[self_].op = op;
    function_.values[self_].operands.count = static_cast<uint32_t>(operands.size());
    std::copy(operands.begin(), operands.end(), function_.operandsOf(self_).begin());
    return self_;
  }

  void putConstantSecond() {
    if (!function_.isConstant(operand(0)) || function_.isConstant(operand(1))) return;
    if (isComparison(op_) || isCommutative(op_))
      become(isComparison(op_) ? mirrored(op_) : op_, {operand(1), operand(0)});
  }

  /// What a guard or an access checks may be plain to see. A check has no uses, so any value can take its place.
  ValueId simplifyChecks() {
    ssa::Instruction& instruction = function_.values[self_];
    if (op_ == Op::CheckIndex) return function_.mayTrap(self_) ? self_ : operand(0);
    if (op_ == Op::Guard)
      return function_.isConstant(operand(0)) && function_.bitsOf(operand(0)) != 0 ? operand(0) : self_;
    if (op_ == Op::NewArray && function_.isConstant(operand(0)) && function_.bitsOf(operand(0)) <= INT32_MAX)
      instruction.checksBounds = false;
    if (!instruction.checksNull && op_ != Op::Len) return self_;
    const Op maker = function_.opOf(operand(0));
    if (maker == Op::New || maker == Op::NewArray) instruction.checksNull = false;
    return op_ == Op::Len && maker == Op::NewArray ? function_.operand(operand(0), 0) : self_;
  }

  ValueId simplifyOffset() {
    const ValueId inner = operand(0);
    if (!function_.isConstant(operand(1))) return self_;
    if (function_.opOf(inner) == Op::Offset && function_.isConstant(function_.operand(inner, 1))) {
      const uint64_t both = function_.bitsOf(function_.operand(inner, 1)) + function_.bitsOf(operand(1));
      become(Op::Offset, {function_.operand(inner, 0), function_.constant(Type::I64, both)});
    }
    return function_.bitsOf(operand(1)) == 0 ? operand(0) : self_;
  }

  ValueId simplifySelect() const {
    if (function_.isConstant(operand(0))) return operand(function_.bitsOf(operand(0)) != 0 ? 1 : 2);
    const bool restatesTruth =
        type_ == Type::I32 && function_.isConstant(operand(1), 1) && function_.isConstant(operand(2), 0);
    if (restatesTruth && givesTruth(function_.opOf(operand(0)))) return operand(0);
    return operand(1) == operand(2) ? operand(1) : self_;
  }

  ValueId simplifyFma() {
    const std::span<const ValueId> operands = function_.operandsOf(self_);
    if (!std::all_of(operands.begin(), operands.end(), [&](ValueId each) { return function_.isConstant(each); }))
      return self_;
    const auto bits = [&](size_t index) { return function_.bitsOf(operand(index)); };
    return constant(evaluate(op_, type_, type_, bits(0), bits(1), bits(2)));
  }

  ValueId simplifyUnary(ValueId a) {
    if (op_ == Op::Bitcast && function_.typeOf(a) == type_) return a;
    const Op inner = function_.opOf(a);
    if (op_ == Op::Narrow && (inner == Op::Sext || inner == Op::Zext || inner == Op::Narrow)) return narrowThrough(a);
    if (inner != op_) return self_;
    const ValueId original = function_.operand(a, 0);
    if (op_ == Op::Neg || op_ == Op::Not || op_ == Op::Bswap) return original;
    if (op_ == Op::Bitcast) return function_.typeOf(original) == type_ ? original : self_;
    if (op_ == Op::Sext || op_ == Op::Zext) return become(op_, {original});
    return op_ == Op::Abs ? a : self_;
  }

  ValueId narrowThrough(ValueId conversion) {
    const ValueId original = function_.operand(conversion, 0);
    const Type from = function_.typeOf(original);
    if (from == type_) return original;
    return become(sizeOf(from) > sizeOf(type_) ? Op::Narrow : function_.opOf(conversion), {original});
  }

  ValueId simplifyWithItself(ValueId a) {
    const bool subtracts = op_ == Op::Sub || op_ == Op::SubSat || op_ == Op::UsubSat || op_ == Op::SubOverflows ||
                           op_ == Op::UsubOverflows;
    if (isComparison(op_) || subtracts || op_ == Op::Xor)
      return constant(evaluate(op_, function_.typeOf(a), type_, 0, 0));
    return isIdempotent(op_) ? a : self_;
  }

  ValueId simplifyWithConstant(ValueId a, uint64_t bits) {
    if (isComparison(op_)) return bits == 0 ? simplifyComparisonWithZero(a) : self_;
    if (infoOf(op_).signature == Signature::Shift) return bits % widthOf(type_) == 0 ? a : self_;
    if (isDivision(op_)) return simplifyDivision(a, bits);
    if (asksOverflow(op_) || op_ == Op::MulHigh || op_ == Op::UmulHigh) return bits == 0 ? constant(0) : self_;
    if (op_ == Op::Sub) become(Op::Add, {a, constant(0 - bits)});
    if (!isAssociative(op_)) return bits == 0 ? a : self_;  // a sum or a difference that saturates
    gatherConstants();
    return applyIdentities(operand(0), function_.bitsOf(operand(1)));
  }

  /// (x + 1) + 2 is x + 3, and likewise for every operation that is associative.
  void gatherConstants() {
    const ValueId inner = operand(0);
    if (function_.opOf(inner) != op_ || !function_.isConstant(function_.operand(inner, 1))) return;
    const uint64_t both =
        evaluate(op_, type_, type_, function_.bitsOf(function_.operand(inner, 1)), function_.bitsOf(operand(1)));
    become(op_, {function_.operand(inner, 0), constant(both)});
  }

  ValueId applyIdentities(ValueId a, uint64_t bits) {
    const bool isAllOnes = bits == lowMask(widthOf(type_));
    if (bits == 0 && (op_ == Op::Add || op_ == Op::Or || op_ == Op::Xor || op_ == Op::Umax)) return a;
    if (bits == 0 && (op_ == Op::Mul || op_ == Op::And || op_ == Op::Umin)) return operand(1);
    if (bits == 1 && op_ == Op::Mul) return a;
    if (isAllOnes && (op_ == Op::And || op_ == Op::Umin)) return a;
    if (isAllOnes && (op_ == Op::Or || op_ == Op::Umax)) return operand(1);
    if (isAllOnes && op_ == Op::Mul) return become(Op::Neg, {a});
    if (isAllOnes && op_ == Op::Xor) return become(Op::Not, {a});
    return self_;
  }

  ValueId simplifyDivision(ValueId a, uint64_t divisor) {
    const bool isMinusOne = divisor == lowMask(widthOf(type_));
    if (divisor == 1) return op_ == Op::Div || op_ == Op::Udiv ? a : constant(0);
    if (isMinusOne && op_ == Op::Div) return become(Op::Neg, {a});
    if (isMinusOne && op_ == Op::Rem) return constant(0);
    if (!std::has_single_bit(divisor)) return self_;
    if (op_ == Op::Udiv) return become(Op::Ushr, {a, constant(std::countr_zero(divisor))});
    return op_ == Op::Urem ? become(Op::And, {a, constant(divisor - 1)}) : self_;
  }

  ValueId simplifyComparisonWithZero(ValueId a) {
    if (op_ == Op::Ult || op_ == Op::Uge) return constant(op_ == Op::Uge ? 1 : 0);
    const Op inner = function_.opOf(a);
    if (op_ == Op::Ne && givesTruth(inner)) return a;
    if (!isComparison(inner)) return self_;
    const ValueId left = function_.operand(a, 0);
    const bool canNegate = op_ == Op::Eq && isInteger(function_.typeOf(left));
    return canNegate ? become(opposite(inner), {left, function_.operand(a, 1)}) : self_;
  }

  ssa::Function& function_;
  ValueId self_;
  Op op_;
  Type type_;
};

}  // namespace

ValueId simplify(ssa::Function& function, ValueId value) { return Simplifier(function, value).simplify(); }

}  // namespace spillway::opt
