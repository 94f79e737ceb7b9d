#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "core/base/bits.h"
#include "core/stepper/lanes.h"

/// Floats, with MXCSR as a process starts: round to nearest, no exceptions, subnormals kept.
///
/// The host does the arithmetic, since IEEE 754 fixes every result but a NaN. Which NaN comes out differs from host to
/// host, and WebAssembly does not say, so NaNs are handled as bits and never reach the host.
namespace spillway::stepper {

template <class Float>
struct Format {
  using Bits = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;

  static constexpr unsigned kWidth = 8 * sizeof(Float);
  static constexpr unsigned kFractionWidth = std::numeric_limits<Float>::digits - 1;
  static constexpr uint64_t kSignBit = signBit(kWidth);
  static constexpr uint64_t kInfinity = lowMask(kWidth - 1) - lowMask(kFractionWidth);
  static constexpr uint64_t kQuietBit = signBit(kFractionWidth);

  /// What x86 makes of an invalid operation, such as 0 / 0. Its sign is set.
  static constexpr uint64_t kDefaultNan = kSignBit | kInfinity | kQuietBit;

  static bool isNan(uint64_t bits) { return (bits & ~kSignBit) > kInfinity; }
  static Float valueOf(uint64_t bits) { return bitCast<Float>(static_cast<Bits>(bits)); }
  static uint64_t bitsOf(Float value) { return std::isnan(value) ? kDefaultNan : bitCast<Bits>(value); }
};

template <class Float>
uint64_t readLane(const Processor& cpu, const Instruction& in, size_t position) {
  return zeroExtend(cpu.readVector(in.operands[position])[0], Format<Float>::kWidth);
}

/// A scalar result takes the first lane, and the first source gives the others.
template <class Float>
void writeLane(Processor& cpu, const Instruction& in, uint64_t bits) {
  const guest::VectorBits& others = cpu.readVector(in.operands[1]);
  cpu.writeXmm(in, (others[0] & ~lowMask(Format<Float>::kWidth)) | bits, others[1]);
}

}  // namespace spillway::stepper
