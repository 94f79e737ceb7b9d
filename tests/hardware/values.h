#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>

#include "core/base/bits.h"
#include "shell/hardware/hardware.h"

namespace spillway::hardware {

/// The best that this CPU has, so that what an instruction does to the bits above its own is compared too.
inline Cpu hostLevel() { return !whyUnavailable(Cpu::V4) ? Cpu::V4 : !whyUnavailable(Cpu::V3) ? Cpu::V3 : Cpu::V2; }

/// Operands for trying instructions on, many of them at an edge.
class Values {
 public:
  explicit Values(uint64_t seed) : random_(seed) {}

  uint64_t any() { return random_(); }
  uint64_t below(uint64_t count) { return random_() % count; }

  template <class List>
  auto oneOf(const List& list) {
    return list[below(std::size(list))];
  }

  /// Near 0 or near a power of two, at any width and of either sign; or else anything.
  uint64_t integer() {
    static constexpr unsigned kEdges[] = {0, 0, 3, 4, 5, 6, 7, 8, 15, 16, 31, 32, 53, 63};
    if (below(3) == 0) return any() >> oneOf(std::array{0, 0, 24, 40, 58});
    const uint64_t power = uint64_t{1} << oneOf(kEdges);
    const uint64_t edge = power + below(3) - 1;
    return below(3) == 0 ? -edge : edge;
  }

  /// A number of this type in the low bits, and noise in any above them.
  template <class Float, class Bits>
  uint64_t floating() {
    using Limits = std::numeric_limits<Float>;
    static constexpr Float kEdges[] = {
        0, 0, 0.5, 1, 1.5, 2.5, 0x1p31, 0x1p63, Limits::denorm_min(), Limits::min(), Limits::max(), Limits::infinity()};
    constexpr Bits kFraction = lowMask(Limits::digits - 1);
    Bits bits = bitCast<Bits>(oneOf(kEdges));
    const uint64_t choice = below(8);
    if (choice == 0) bits += static_cast<Bits>(below(3) - 1);
    if (choice == 1 || choice == 2) bits = bitCast<Bits>(Limits::infinity()) | (any() & kFraction);
    if (choice == 3) bits = bitCast<Bits>(std::ldexp(Float{1}, static_cast<int>(below(70)) - 4)) | (any() & kFraction);
    if (choice == 4) bits = static_cast<Bits>(any());
    if (below(2) == 0) bits ^= signBit(8 * sizeof bits);
    return bits | (any() & ~lowMask(8 * sizeof bits));
  }

 private:
  std::mt19937_64 random_;
};

}  // namespace spillway::hardware
