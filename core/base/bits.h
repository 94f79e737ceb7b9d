#pragma once

#include <cstdint>
#include <limits>

namespace spillway {

/// `std::bit_cast`, which the oldest Emscripten that we support lacks.
template <class To, class From>
constexpr To bitCast(const From& from) {
  return __builtin_bit_cast(To, from);
}

constexpr uint64_t lowMask(unsigned width) { return width >= 64 ? ~uint64_t{0} : (uint64_t{1} << width) - 1; }

constexpr uint64_t signBit(unsigned width) { return uint64_t{1} << (width - 1); }

constexpr uint64_t zeroExtend(uint64_t bits, unsigned width) { return bits & lowMask(width); }

constexpr int64_t signExtend(uint64_t bits, unsigned width) {
  return static_cast<int64_t>(bits << (64 - width)) >> (64 - width);
}

template <class Narrow>
constexpr bool fits(int64_t value) {
  return value >= int64_t{std::numeric_limits<Narrow>::min()} && value <= int64_t{std::numeric_limits<Narrow>::max()};
}

template <class Integer>
constexpr Integer roundUp(Integer value, Integer multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

}  // namespace spillway
