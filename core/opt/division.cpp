#include <bit>
#include <optional>
#include <vector>

#include "core/base/bits.h"
#include "core/opt/counted_loop.h"
#include "core/opt/passes.h"
#include "core/opt/range_prover.h"
#include "core/ssa/editor.h"
#include "core/ssa/replacements.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::ValueId;

__extension__ using Wide = unsigned __int128;

/// x / d is (x * multiplier) >> (width + shift), rounded down (Granlund and Montgomery).
struct Magic {
  Wide multiplier;
  unsigned shift;
};

/// The least shift at which rounding the multiplier up cannot change a quotient of dividends below 2 ^ `bits`.
Magic magicFor(uint64_t divisor, unsigned width, unsigned bits) {
  for (unsigned shift = 0;; ++shift) {
    const Wide power = Wide{1} << (width + shift);
    const Wide multiplier = power / divisor + 1;
    if (multiplier * divisor - power <= Wide{1} << (width + shift - bits)) return {multiplier, shift};
  }
}

class Divider {
 public:
  Divider(ssa::Function& function, ssa::ValueList& code, ValueId division)
      : function_(function),
        out_(function, code, function.origins[division].unnamed()),
        x_(function.operand(division, 0)),
        divisor_(function.operand(division, 1)),
        type_(function.typeOf(division)),
        width_(widthOf(type_)) {}

  /// `bits` is the width of the largest dividend.
  ValueId divideUnsigned(unsigned bits) {
    const uint64_t divisor = function_.bitsOf(divisor_);
    if (std::has_single_bit(divisor)) return out_.binary(Op::Ushr, x_, std::countr_zero(divisor));
    if (divisor > signBit(width_))
      return out_.add(Op::Select, type_, {out_.binary(Op::Uge, x_, divisor_), constant(1), constant(0)});
    const Magic magic = magicFor(divisor, width_, bits);
    if (width_ < 64) return divideNarrow(magic);
    const ValueId high = out_.binary(Op::UmulHigh, x_, static_cast<int64_t>(magic.multiplier));
    if (magic.multiplier >> 64 == 0) return out_.binary(Op::Ushr, high, magic.shift);
    // The multiplier's 65th bit adds x itself, by halves so that the sum cannot overflow.
    const ValueId half = out_.binary(Op::Ushr, out_.binary(Op::Sub, x_, high), 1);
    return out_.binary(Op::Ushr, out_.binary(Op::Add, half, high), magic.shift - 1);
  }

  ValueId divideSigned() {
    const int64_t divisor = *numberOf(function_, divisor_);
    const uint64_t magnitude = divisor < 0 ? 0 - static_cast<uint64_t>(divisor) : static_cast<uint64_t>(divisor);
    const ValueId quotient =
        std::has_single_bit(magnitude) ? shiftTowardsZero(std::countr_zero(magnitude)) : multiplySigned(magnitude);
    return divisor < 0 ? out_.add(Op::Neg, type_, {quotient}) : quotient;
  }

  ValueId remainderOf(ValueId quotient) { return out_.binary(Op::Sub, x_, out_.binary(Op::Mul, quotient, divisor_)); }
  ValueId lowBits(uint64_t power) { return out_.binary(Op::And, x_, static_cast<int64_t>(power - 1)); }

 private:
  ValueId constant(uint64_t bits) { return function_.constant(type_, bits); }

  ValueId divideNarrow(const Magic& magic) {
    const ValueId wide = out_.add(Op::Zext, Type::I64, {x_});
    const unsigned shift = width_ + magic.shift;
    const ValueId quotient =
        magic.multiplier >> 32 == 0
            ? out_.binary(Op::Ushr, out_.binary(Op::Mul, wide, static_cast<int64_t>(magic.multiplier)), shift)
            : out_.binary(Op::UmulHigh, wide, static_cast<int64_t>(magic.multiplier << (64 - shift)));
    return out_.add(Op::Narrow, type_, {quotient});
  }

  // A shift rounds down, so a negative dividend first gets all but one of what is shifted out added.
  ValueId shiftTowardsZero(int count) {
    const ValueId signs = count == 1 ? x_ : out_.binary(Op::Shr, x_, width_ - 1);
    const ValueId bias = out_.binary(Op::Ushr, signs, width_ - count);
    return out_.binary(Op::Shr, out_.binary(Op::Add, x_, bias), count);
  }

  ValueId multiplySigned(uint64_t magnitude) {
    const Magic magic = magicFor(magnitude, width_, width_ - 1);
    const auto multiplier = static_cast<int64_t>(magic.multiplier);
    ValueId floor{};
    if (width_ < 64) {
      const ValueId product = out_.binary(Op::Mul, out_.add(Op::Sext, Type::I64, {x_}), multiplier);
      floor = out_.add(Op::Narrow, type_, {out_.binary(Op::Shr, product, width_ + magic.shift)});
    } else {
      // A multiplier with its top bit set has been read as 2 ^ 64 less than it is.
      const ValueId high = out_.binary(Op::MulHigh, x_, multiplier);
      floor = out_.binary(Op::Shr, multiplier < 0 ? out_.binary(Op::Add, high, x_) : high, magic.shift);
    }
    const ValueId sign = out_.binary(Op::Shr, x_, width_ - 1);
    return out_.binary(Op::Sub, floor, sign);
  }

  ssa::Function& function_;
  ssa::CodeWriter out_;
  ValueId x_;
  ValueId divisor_;
  Type type_;
  unsigned width_;
};

bool dividesByConstant(const ssa::Function& function, ValueId value) {
  if (!isDivision(function.opOf(value)) || !isInteger(function.typeOf(value))) return false;
  const int64_t divisor = numberOf(function, function.operand(value, 1)).value_or(0);
  return divisor < -1 || divisor > 1;
}

/// A remainder by a power of two is zero just where the low bits are, whatever the signs.
void testLowBitsInstead(ssa::Function& function, ValueId user, ssa::ValueList& code) {
  const Op op = function.opOf(user);
  const bool comparesWithZero = (op == Op::Eq || op == Op::Ne) && function.isConstant(function.operand(user, 1), 0);
  if (!comparesWithZero && op != Op::Br && op != Op::Select && op != Op::Guard) return;
  const ValueId tested = function.operand(user, 0);
  if (function.opOf(tested) != Op::Rem || !dividesByConstant(function, tested)) return;
  const uint64_t divisor = function.bitsOf(function.operand(tested, 1));
  if (!std::has_single_bit(divisor)) return;
  const ValueId low = Divider(function, code, tested).lowBits(divisor);
  function.operandsOf(user)[0] = low;
}

ValueId replacementFor(ssa::Function& function, ValueId division, bool isNatural, ssa::ValueList& code) {
  const Op op = function.opOf(division);
  const uint64_t divisor = function.bitsOf(function.operand(division, 1));
  const bool hasNoSign = isUnsigned(op) || isNatural;
  const bool wantsQuotient = op == Op::Div || op == Op::Udiv;
  Divider divider(function, code, division);
  if (hasNoSign && !wantsQuotient && std::has_single_bit(divisor)) return divider.lowBits(divisor);
  const ValueId quotient = hasNoSign ? divider.divideUnsigned(widthOf(function.typeOf(division)) - (isNatural ? 1 : 0))
                                     : divider.divideSigned();
  return wantsQuotient ? quotient : divider.remainderOf(quotient);
}

}  // namespace

void divideByMultiplying(ssa::Function& function, Context& context) {
  bool hasAny = false;
  function.forEachInstruction([&](BlockId, ValueId value) { hasAny = hasAny || dividesByConstant(function, value); });
  if (!hasAny) return;

  const ssa::Dominators dominators(function);
  RangeProver prover(function, dominators);
  ssa::Replacements replacements(function);
  IdMap<BlockId, ssa::ValueList> rewritten(function.blocks.size());
  for (const BlockId block : function.blocks.ids()) {
    for (size_t i = 0; i < function.blocks[block].code.size(); ++i) {
      const ValueId value = function.blocks[block].code[i];
      testLowBitsInstead(function, value, rewritten[block]);
      rewritten[block].push_back(value);
      if (!dividesByConstant(function, value)) continue;
      const int64_t divisor = *numberOf(function, function.operand(value, 1));
      const bool isNatural = divisor > 0 && function.typeOf(value) == Type::I32 &&
                             prover.isNotNegative(function.operand(value, 0), {block, i});
      const ValueId result = replacementFor(function, value, isNatural, rewritten[block]);
      function.origins[result] = function.origins[value];
      replacements.replace(value, result);
      context.remark(function.origins[value].line, "division by {} done without dividing", divisor);
    }
  }
  for (const BlockId block : function.blocks.ids()) function.blocks[block].code = std::move(rewritten[block]);
  replacements.apply();
  tidy(function);
}

}  // namespace spillway::opt
