#include "core/opt/simplify_vectors.h"

#include <algorithm>

#include "core/opt/evaluate.h"
#include "core/ssa/vectors.h"

namespace spillway::opt {
namespace {

using ssa::ValueId;

class VectorSimplifier {
 public:
  VectorSimplifier(ssa::Function& function, ValueId value)
      : function_(function), value_(value), type_(function.typeOf(value)) {}

  ValueId simplify() {
    const Op op = function_.opOf(value_);
    if (op == Op::Pack) return value_;
    if (readKnownOperands()) return literal(evaluateKnown());
    if (op == Op::Extract) return simplifyExtract();
    if (op == Op::Permute) return simplifyPermute();
    if (op == Op::LowHalf || op == Op::HighHalf) return simplifyHalf(op == Op::LowHalf ? 0 : 1);
    if (op == Op::Shuffle) return isIdentity(ssa::shufflePatternOf(function_, value_)) ? operand(0) : value_;
    return op == Op::Lanewise ? simplifyLanewise(ssa::lanewiseOpOf(function_, value_)) : value_;
  }

 private:
  ValueId operand(size_t index) const { return function_.operand(value_, index); }
  Type typeOfOperand(size_t index) const { return function_.typeOf(operand(index)); }

  bool readKnownOperands() {
    const size_t count = function_.opOf(value_) == Op::Shuffle ? 1 : function_.operandsOf(value_).size();
    for (size_t i = 0; i < count; ++i) {
      const std::optional<WideBits> bits = ssa::knownBitsOf(function_, operand(i));
      if (!bits) return false;
      known_.push_back(*bits);
    }
    return true;
  }

  /// A scalar operand is the same in every lane.
  uint64_t lane(size_t index, size_t number) const {
    const Type type = typeOfOperand(index);
    return isVector(type) ? laneAt(known_[index], laneTypeOf(type), number) : known_[index][0];
  }

  template <class Compute>
  WideBits eachLane(Compute compute) const {
    return fromLanes(laneTypeOf(type_), laneCountOf(type_), compute);
  }

  WideBits evaluateKnown() const {
    const size_t count = laneCountOf(typeOfOperand(0));
    switch (function_.opOf(value_)) {
      case Op::Splat:
        return eachLane([&](size_t) { return known_[0][0]; });
      case Op::Extract:
        return {lane(0, known_[1][0])};
      case Op::Insert:
        return eachLane([&](size_t i) { return lane(i == known_[1][0] ? 2 : 0, i); });
      case Op::Shuffle: {
        const std::vector<unsigned> pattern = ssa::shufflePatternOf(function_, value_);
        return eachLane([&](size_t i) { return lane(0, pattern[i]); });
      }
      case Op::Permute:
        return eachLane([&](size_t i) { return lane(0, lane(1, i) & (count - 1)); });
      case Op::Sum: {
        uint64_t total = 0;
        for (size_t i = 0; i < count; ++i) total += lane(0, i);
        return cutTo(type_, {total});
      }
      case Op::Signs: {
        const uint64_t sign = signBit(widthOf(laneTypeOf(typeOfOperand(0))));
        uint64_t signs = 0;
        for (size_t i = count; i-- > 0;) signs = 2 * signs + (lane(0, i) >= sign ? 1 : 0);
        return {signs};
      }
      case Op::LowHalf:
        return cutTo(type_, known_[0]);
      case Op::HighHalf:
        return eachLane([&](size_t i) { return lane(0, i + count / 2); });
      case Op::Concat:
        return eachLane([&](size_t i) { return lane(i / count, i % count); });
      default:
        return evaluateLanewise(ssa::lanewiseOpOf(function_, value_));
    }
  }

  WideBits evaluateLanewise(Op op) const {
    if (op == Op::Bitcast) return known_[0];
    if (op == Op::Select) return eachLane([&](size_t i) { return selectedLane(i); });
    const Type from = isMask(typeOfOperand(0)) ? integerOfSameSize(type_) : laneTypeOf(typeOfOperand(0));
    const Type to = isConversion(op) ? laneTypeOf(type_) : from;
    const size_t last = known_.size() - 1;
    const auto apply = [&](size_t i) {
      return evaluate(op, from, isComparison(op) ? Type::I32 : to, lane(0, i), lane(std::min<size_t>(last, 1), i),
                      lane(last, i));
    };
    if (!isComparison(op)) return eachLane(apply);
    if (isVector(type_)) return eachLane([&](size_t i) { return apply(i) != 0 ? UINT64_MAX : 0; });
    uint64_t mask = 0;
    for (size_t i = laneCountOf(typeOfOperand(0)); i-- > 0;) mask = 2 * mask + apply(i);
    return {mask};
  }

  uint64_t selectedLane(size_t i) const {
    const uint64_t picked =
        isMask(typeOfOperand(0)) ? -(known_[0][0] >> i & 1) : laneAt(known_[0], laneTypeOf(type_), i);
    return lane(2, i) ^ ((lane(1, i) ^ lane(2, i)) & picked);
  }

  /// A scalar constant, or this instruction turned into a Pack.
  ValueId literal(const WideBits& bits) {
    if (isScalar(type_)) return function_.constant(type_, bits[0]);
    return become(Op::Pack, ssa::constantWordsOf(function_, bits, type_));
  }

  ValueId become(Op op, const std::vector<ValueId>& operands) {
    const ValueId model = function_.add(op, type_, operands, {});
    function_.values[value_] = function_.values[model];
    return value_;
  }

  ValueId simplifyExtract() const {
    const ValueId vector = operand(0);
    if (function_.opOf(vector) == Op::Splat) return function_.operand(vector, 0);
    const bool wasInserted = function_.opOf(vector) == Op::Insert && function_.operand(vector, 1) == operand(1);
    return wasInserted ? function_.operand(vector, 2) : value_;
  }

  /// With its lane numbers known, it is a Shuffle, which has better instructions.
  ValueId simplifyPermute() {
    const std::optional<WideBits> numbers = ssa::knownBitsOf(function_, operand(1));
    if (!numbers) return value_;
    const WideBits pattern =
        eachLane([&](size_t i) { return laneAt(*numbers, laneTypeOf(type_), i) % laneCountOf(type_); });
    std::vector<ValueId> operands = ssa::constantWordsOf(function_, pattern, type_);
    operands.insert(operands.begin(), operand(0));
    return become(Op::Shuffle, operands);
  }

  ValueId simplifyHalf(size_t which) const {
    return function_.opOf(operand(0)) == Op::Concat ? function_.operand(operand(0), which) : value_;
  }

  static bool isIdentity(const std::vector<unsigned>& pattern) {
    for (size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] != i) return false;
    }
    return true;
  }

  // Floats have no identities that hold for NaN and both zeros.
  ValueId simplifyLanewise(Op op) {
    if (op == Op::Bitcast) return simplifyBitcast();
    if (op == Op::Select) return operand(1) == operand(2) ? operand(1) : value_;
    if (isFloat(laneTypeOf(type_)) || isComparison(op) || isConversion(op)) return value_;
    if (op == Op::Not || op == Op::Neg || op == Op::Bswap) {
      return ssa::isLanewise(function_, operand(0), op) ? function_.operand(operand(0), 0) : value_;
    }
    if (op == Op::Abs) return value_;
    if (operand(0) == operand(1) && (op == Op::Sub || op == Op::Xor)) return literal({});
    if (operand(0) == operand(1) && isIdempotent(op)) return operand(0);
    if (isMinOrMax(op) || ssa::knownBitsOf(function_, operand(1)) != WideBits{}) return value_;
    return op == Op::And || op == Op::Mul ? operand(1) : operand(0);
  }

  ValueId simplifyBitcast() const {
    if (typeOfOperand(0) == type_) return operand(0);
    if (!ssa::isLanewise(function_, operand(0), Op::Bitcast)) return value_;
    const ValueId original = function_.operand(operand(0), 0);
    return function_.typeOf(original) == type_ ? original : value_;
  }

  ssa::Function& function_;
  ValueId value_;
  Type type_;
  std::vector<WideBits> known_;
};

}  // namespace

ValueId simplifyVector(ssa::Function& function, ValueId value) { return VectorSimplifier(function, value).simplify(); }

}  // namespace spillway::opt
