#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "core/base/bits.h"
#include "core/meta/options.h"
#include "core/meta/type.h"

// Vector and mask types, and the bits of their values.

namespace spillway {

/// Any other type is its own one lane.
constexpr Type laneTypeOf(Type type) { return isVector(type) ? infoOf(type).lane : type; }
constexpr unsigned laneCountOf(Type type) { return isVector(type) ? vectorLength(kindOf(type)) : 1; }

/// Type::None if there is no such vector.
constexpr Type vectorOf(Type lane, size_t count) {
  for (const Type vector : kTypesThat<isVector>) {
    if (laneTypeOf(vector) == lane && laneCountOf(vector) == count) return vector;
  }
  return Type::None;
}

/// What comparing two of these vectors gives, unless a mask is asked for.
constexpr Type truthVectorOf(Type vector) {
  return vectorOf(integerOfSameSize(laneTypeOf(vector)), laneCountOf(vector));
}

/// The first level that has registers for a type.
constexpr Cpu levelOf(Type type) {
  if (isMask(type) || (isVector(type) && sizeOf(type) == 64)) return Cpu::V4;
  return isVector(type) && sizeOf(type) == 32 ? Cpu::V3 : Cpu::V2;
}

/// The bits of a value of any type, lane 0 lowest, and zeros above them.
using WideBits = std::array<uint64_t, 8>;

/// Most values are passed about as one word. A wide one takes several, one after the other.
constexpr bool isWide(Type type) { return sizeOf(type) > sizeof(uint64_t); }
constexpr size_t wordCountOf(Type type) { return isWide(type) ? sizeOf(type) / sizeof(uint64_t) : 1; }

inline std::span<const uint64_t> wordsOf(const WideBits& bits, Type type) { return {bits.data(), wordCountOf(type)}; }

/// Takes the first value off a list of words.
inline WideBits takeValue(std::span<const uint64_t>& words, Type type) {
  WideBits bits{};
  std::copy_n(words.begin(), wordCountOf(type), bits.begin());
  words = words.subspan(wordCountOf(type));
  return bits;
}

inline std::span<uint8_t> bytesOf(WideBits& bits, Type type) {
  return {reinterpret_cast<uint8_t*>(bits.data()), sizeOf(type)};
}

/// Without the junk that a register has above a value.
constexpr WideBits cutTo(Type type, WideBits bits) {
  bits[0] = zeroExtend(bits[0], widthOf(type));
  for (size_t i = wordCountOf(type); i < bits.size(); ++i) bits[i] = 0;
  return bits;
}

constexpr uint64_t laneAt(const WideBits& bits, Type lane, size_t index) {
  const size_t first = index * widthOf(lane);
  return zeroExtend(bits[first / 64] >> first % 64, widthOf(lane));
}

constexpr void setLane(WideBits& bits, Type lane, size_t index, uint64_t value) {
  const size_t first = index * widthOf(lane);
  bits[first / 64] &= ~(lowMask(widthOf(lane)) << first % 64);
  bits[first / 64] |= zeroExtend(value, widthOf(lane)) << first % 64;
}

/// A vector whose lane `i` is `compute(i)`.
template <class Compute>
constexpr WideBits fromLanes(Type lane, size_t count, Compute compute) {
  WideBits bits{};
  for (size_t i = 0; i < count; ++i) setLane(bits, lane, i, compute(i));
  return bits;
}

}  // namespace spillway
