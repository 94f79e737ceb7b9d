#include "core/claims/choice.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/ir/literal.h"

namespace spillway::claims {
namespace {

using Doubles = std::numeric_limits<double>;
using Singles = std::numeric_limits<float>;

/// In [0, 1).
double drawFraction(Random& random) { return std::ldexp(static_cast<double>(random.bits() >> 11), -53); }

double largestOf(Type type) { return type == Type::F32 ? Singles::max() : Doubles::max(); }

uint64_t magnitudeOf(int64_t value) { return value < 0 ? -static_cast<uint64_t>(value) : static_cast<uint64_t>(value); }

}  // namespace

Choice Choice::any(Type type) {
  const unsigned width = widthOf(type);
  Choice choice(type, signBit(width), signBit(width) - 1, true);
  if (!isFloat(type)) return choice;
  return {type, choice.bitsOf(-Doubles::infinity()), choice.bitsOf(Doubles::infinity()), true};
}

Result<Choice> Choice::between(Type type, std::string_view low, std::string_view high) {
  const Result<uint64_t> first = parseLiteral(low, type);
  const Result<uint64_t> last = parseLiteral(high, type);
  if (!first || !last) return first ? last.failure() : first.failure();
  const Choice choice(type, *first, *last);
  const Failure empty = {fmt::format("no number is from {} up to {}", low, high)};
  if (isFloat(type)) return choice.valueOf(*first) <= choice.valueOf(*last) ? Result(choice) : empty;

  const bool startsNegative = low.starts_with('-') && *first != 0;
  const bool endsNegative = high.starts_with('-') && *last != 0;
  if (startsNegative == endsNegative) return *first <= *last ? Result(choice) : empty;
  if (endsNegative) return empty;
  return *last < *first ? choice : any(type);
}

uint64_t Choice::cut(uint64_t bits) const { return zeroExtend(bits, widthOf(type_)); }

double Choice::valueOf(uint64_t bits) const {
  return type_ == Type::F32 ? bitCast<float>(static_cast<uint32_t>(bits)) : bitCast<double>(bits);
}

uint64_t Choice::bitsOf(double value) const {
  if (std::isnan(value)) return canonicalNan(type_);
  if (type_ == Type::F64) return bitCast<uint64_t>(value);
  const double held = std::isinf(value) ? value : std::clamp(value, -largestOf(type_), largestOf(type_));
  return bitCast<uint32_t>(static_cast<float>(held));
}

bool Choice::contains(uint64_t bits) const {
  if (isAny_ || bits == low_) return true;
  if (!isFloat(type_)) return cut(bits - low_) <= cut(high_ - low_);
  // Who writes 0.0..1.0 does not think of -0.0.
  const bool hasOwnSign = std::signbit(valueOf(bits)) ? std::signbit(valueOf(low_)) : !std::signbit(valueOf(high_));
  return hasOwnSign && valueOf(low_) <= valueOf(bits) && valueOf(bits) <= valueOf(high_);
}

std::vector<uint64_t> Choice::allUpTo(size_t most) const {
  if (low_ == high_) return {low_};
  std::vector<uint64_t> all;
  if (isFloat(type_) || cut(high_ - low_) >= most) return all;
  for (uint64_t step = 0; step <= cut(high_ - low_); ++step) all.push_back(cut(low_ + step));
  return all;
}

std::vector<uint64_t> Choice::keepOwn(const std::vector<uint64_t>& candidates) const {
  std::vector<uint64_t> own;
  for (const uint64_t candidate : candidates) {
    if (contains(cut(candidate)) && std::find(own.begin(), own.end(), cut(candidate)) == own.end())
      own.push_back(cut(candidate));
  }
  return own;
}

uint64_t Choice::simplest() const {
  if (contains(0)) return 0;
  if (!isFloat(type_)) return complexityOf(low_) <= complexityOf(high_) ? low_ : high_;
  return std::fabs(valueOf(low_)) <= std::fabs(valueOf(high_)) ? low_ : high_;
}

std::vector<uint64_t> Choice::edges() const { return keepOwn(isFloat(type_) ? floatEdges() : integerEdges()); }

std::vector<uint64_t> Choice::integerEdges() const {
  std::vector<uint64_t> edges = {0, low_, high_, 1, UINT64_MAX, 2, UINT64_MAX - 1, 3, low_ + 1, high_ - 1};
  for (const unsigned bit : {5, 6, 7, 8, 15, 16, 31, 32}) {
    const uint64_t power = uint64_t{1} << bit;
    edges.insert(edges.end(), {power - 1, power, -power});
  }
  return edges;
}

std::vector<uint64_t> Choice::floatEdges() const {
  const double leastNormal = type_ == Type::F32 ? Singles::min() : Doubles::min();
  std::vector<uint64_t> edges = {0, high_, bitsOf(-1), canonicalNan(type_), bitsOf(-0.0), low_, 1};
  for (const double value : {1.0, 0.5, 1.5, 2.0, 2.5, 0.1, 0x1p31, 0x1p53, 0x1p63, leastNormal, largestOf(type_)})
    edges.insert(edges.end(), {bitsOf(value), bitsOf(-value)});
  return edges;
}

uint64_t Choice::drawEdge(Random& random) const {
  const std::vector<uint64_t> all = edges();
  return random.pick(all);
}

uint64_t Choice::draw(Random& random) const {
  if (low_ == high_) return low_;
  if (random.oneIn(16)) return drawEdge(random);
  const uint64_t bits = isFloat(type_) ? drawFloat(random) : cut(drawInteger(random));
  return contains(bits) && (isAny_ || random.oneIn(2)) ? bits : drawEvenly(random);
}

uint64_t Choice::drawInteger(Random& random) const {
  const uint32_t way = random.below(4);
  if (way == 0) return uint64_t{random.below(33)} - 16;
  const unsigned width = way == 1 ? widthOf(type_) : random.between(1, widthOf(type_));
  return static_cast<uint64_t>(signExtend(random.bits(), width));
}

uint64_t Choice::drawFloat(Random& random) const {
  const uint32_t way = random.below(4);
  if (way == 0) return bitsOf((static_cast<double>(random.below(129)) - 64) / 4);
  if (way == 1) return bitsOf(valueOf(cut(random.bits())));
  const int exponent = static_cast<int>(random.below(41)) - 10;
  return bitsOf(std::ldexp(drawFraction(random) - 0.5, exponent));
}

uint64_t Choice::drawEvenly(Random& random) const {
  if (!isFloat(type_)) {
    const uint64_t count = cut(high_ - low_) + 1;
    return cut(low_ + (count == 0 ? random.bits() : random.bits() % count));
  }
  const double low = std::max(valueOf(low_), -largestOf(type_));
  const double high = std::min(valueOf(high_), largestOf(type_));
  const double fraction = drawFraction(random);
  // Apart, so that no compiler fuses a product with the sum, and each draws the same.
  const double fromLow = low * (1 - fraction);
  const double fromHigh = high * fraction;
  const uint64_t bits = bitsOf(fromLow + fromHigh);
  return contains(bits) ? bits : low_;
}

uint64_t Choice::complexityOf(uint64_t bits) const {
  if (!isFloat(type_)) {
    const int64_t value = signExtend(bits, widthOf(type_));
    return isMask(type_) ? bits : 2 * magnitudeOf(value) - (value > 0 ? 1 : 0) - (value == INT64_MIN ? 1 : 0);
  }
  constexpr uint64_t kBeyondFinite = 1U << 14;
  const double value = valueOf(bits);
  const uint64_t sign = std::signbit(value) ? 1 : 0;
  if (value == 0) return sign;
  if (!std::isfinite(value)) return kBeyondFinite + (std::isnan(value) ? 2 : sign);
  int exponent = 0;
  const auto significand = static_cast<uint64_t>(std::ldexp(std::frexp(std::fabs(value), &exponent), 53));
  const uint64_t digits = 53 - std::countr_zero(significand);
  return 2 * (2 * (digits + magnitudeOf(exponent - 1)) + (exponent < 1 ? 1 : 0)) + sign;
}

std::vector<uint64_t> Choice::simplerThan(uint64_t bits) const {
  std::vector<uint64_t> simpler = keepOwn(isFloat(type_) ? floatsBelow(bits) : integersBelow(bits));
  std::erase_if(simpler, [&](uint64_t each) { return complexityOf(each) >= complexityOf(bits); });
  return simpler;
}

// The very simplest, and then ever shorter steps towards them, as in a binary search.
std::vector<uint64_t> Choice::integersBelow(uint64_t bits) const {
  constexpr uint64_t kTriedInTurn = 8;
  const uint64_t goal = simplest();
  std::vector<uint64_t> below;
  for (uint64_t step = 0; step <= kTriedInTurn; ++step) below.insert(below.end(), {goal + step, goal - step});
  below.insert(below.end(), {-bits, bits & ~signBit(widthOf(type_))});
  const bool isNegative = !isMask(type_) && signExtend(bits, widthOf(type_)) < 0;
  for (uint64_t step = cut(isNegative ? goal - bits : bits - goal) / 2; step > 0; step /= 2)
    below.push_back(isNegative ? bits + step : bits - step);
  below.push_back(isNegative ? bits + 2 : bits - 2);
  return below;
}

std::vector<uint64_t> Choice::floatsBelow(uint64_t bits) const {
  const double value = valueOf(bits);
  std::vector<uint64_t> below = {simplest()};
  for (const double each : {1.0, -1.0, 2.0, -2.0, 0.5, -0.5, 3.0, 1.5, -value, std::trunc(value)})
    below.push_back(bitsOf(each));
  if (!std::isfinite(value)) return below;
  for (int shift = 512; shift > 0; shift /= 2)
    below.push_back(bitsOf(std::ldexp(value, std::fabs(value) < 1 ? shift : -shift)));
  for (unsigned dropped = type_ == Type::F32 ? 23 : 52; dropped > 0; dropped -= std::min(dropped, 2U))
    below.push_back(bits & ~lowMask(dropped));
  return below;
}

}  // namespace spillway::claims
