#include "core/interp/judge/unset_results.h"

#include "core/base/bits.h"

namespace spillway::interp {
namespace {

using Fillings = std::array<WideBits, 3>;  // for each operand, what its unset bits are taken from

/// The least and the greatest number, without a sign and with one.
enum class Extreme : uint8_t { Zeros, Ones, SignsAlone, AllButSigns };

WideBits bitsAtExtreme(Extreme extreme, Type type) {
  WideBits bits{};
  if (extreme == Extreme::SignsAlone || extreme == Extreme::AllButSigns) {
    const Type lane = laneTypeOf(type);
    bits = fromLanes(lane, laneCountOf(type), [&](size_t) { return signBit(widthOf(lane)); });
  }
  if (extreme == Extreme::Ones || extreme == Extreme::AllButSigns) {
    for (uint64_t& word : bits) word = ~word;
  }
  return bits;
}

/// Whether each bit of the result follows at most one bit of each operand, so that zeros and ones show all there is.
bool onlyMovesBits(Op op, const std::array<PartlySet, 3>& operands) {
  switch (op) {
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Not:
    case Op::Sext:
    case Op::Zext:
    case Op::Narrow:
    case Op::Bitcast:
    case Op::Select:
    case Op::Splat:
    case Op::Extract:
    case Op::Insert:
      return true;
    default:
      return (op == Op::Shuffle || infoOf(op).signature == Signature::Shift) && operands[1].unset == WideBits{};
  }
}

class Trials {
 public:
  Trials(Op op, Type result, const std::array<PartlySet, 3>& operands)
      : op_(op), result_(result), operands_(operands) {}

  /// Every way to put each operand at one of the first `count` extremes.
  void tryExtremes(size_t count) {
    size_t ways = 1;
    for (size_t i = 0; i < operands_.size(); ++i) ways *= varies(i) ? count : 1;
    for (size_t way = 0; way < ways; ++way) {
      Fillings fillings{};
      size_t digits = way;
      for (size_t i = 0; i < operands_.size(); ++i) {
        if (!varies(i)) continue;
        fillings[i] = bitsAtExtreme(static_cast<Extreme>(digits % count), operands_[i].value.type);
        digits /= count;
      }
      attempt(fillings);
    }
  }

  /// Chance would hardly ever make two operands equal.
  void tryAlike() {
    const WideBits first = filled(0, operands_[1].value.bits).bits;
    attempt({first, first, WideBits{}});
  }

  /// The lowest bits count up meanwhile, so that a shift meets each count.
  void tryScattered(uint64_t count) {
    uint64_t state = 0;
    for (uint64_t turn = 0; turn < count; ++turn) {
      Fillings fillings{};
      for (WideBits& filling : fillings) {
        for (uint64_t& word : filling) {
          state = state * 6364136223846793005 + 1442695040888963407;
          word = state ^ state >> 32;
        }
      }
      fillings[1][0] = fillings[1][0] / count * count + turn;
      attempt(fillings);
    }
  }

  const UnsetResult& found() const { return found_; }

 private:
  bool varies(size_t operand) const {
    return operands_[operand].identity == operand && operands_[operand].unset != WideBits{};
  }

  Value filled(size_t operand, const WideBits& filling) const {
    const WideBits& unset = operands_[operand].unset;
    Value value = operands_[operand].value;
    for (size_t i = 0; i < wordCountOf(value.type); ++i)
      value.bits[i] = (value.bits[i] & ~unset[i]) | (filling[i] & unset[i]);
    return value;
  }

  void attempt(const Fillings& fillings) {
    const auto operand = [&](size_t i) { return filled(i, fillings[operands_[i].identity]); };
    const WideBits bits = computeValue(op_, result_, operand(0), operand(1), operand(2));
    if (found_.trials++ == 0) first_ = bits;
    for (size_t i = 0; i < wordCountOf(result_); ++i) found_.unset[i] |= bits[i] ^ first_[i];
  }

  Op op_;
  Type result_;
  const std::array<PartlySet, 3>& operands_;
  WideBits first_{};
  UnsetResult found_;
};

}  // namespace

UnsetResult unsetBitsOf(Op op, Type result, const std::array<PartlySet, 3>& operands) {
  Trials trials(op, result, operands);
  if (onlyMovesBits(op, operands)) {
    trials.tryExtremes(2);
    return trials.found();
  }
  trials.tryExtremes(4);
  trials.tryAlike();
  trials.tryScattered(infoOf(op).signature == Signature::Shift ? 64 : 16);
  return trials.found();
}

}  // namespace spillway::interp
