#pragma once

#include <algorithm>
#include <array>
#include <limits>

#include "core/base/bits.h"
#include "core/stepper/processor.h"

/// A vector operand as lanes of one type. That type also says what each bit of a mask stands for.
namespace spillway::stepper {

template <class Lane>
using Lanes = std::array<Lane, sizeof(guest::VectorBits) / sizeof(Lane)>;

template <class Lane>
size_t laneCountOf(const Operand& operand) {
  return operand.size / sizeof(Lane);
}

template <class Lane>
Lane laneOf(const guest::VectorBits& bits, size_t lane) {
  return static_cast<Lane>(bits[lane * sizeof(Lane) / 8] >> 8 * (lane * sizeof(Lane) % 8));
}

template <class Lane>
Lanes<Lane> readLanes(const Processor& cpu, const Instruction& in, size_t position) {
  return bitCast<Lanes<Lane>>(cpu.readVector(in.operands[position]));
}

inline bool isPicked(const Processor& cpu, const Instruction& in, size_t lane) {
  return in.mask == 0 || (cpu.registers.mask[in.mask] >> lane & 1) != 0;
}

/// Gives each lane of the result `compute(lane)`, if the mask picks it. Those that it does not are kept from the
/// operand `kept`, unless the instruction zeroes them.
template <class Lane, class Compute>
void writeEachLane(Processor& cpu, const Instruction& in, Compute compute, size_t kept = 0) {
  Lanes<Lane> result = in.mask == 0 || in.zeroes ? Lanes<Lane>{} : readLanes<Lane>(cpu, in, kept);
  for (size_t i = 0; i < laneCountOf<Lane>(in.operands[0]); ++i) {
    if (isPicked(cpu, in, i)) result[i] = static_cast<Lane>(compute(i));
  }
  cpu.writeVector(in, bitCast<guest::VectorBits>(result));
}

/// Gives each lane of the result `convert` of the source's. Where the source has fewer, the rest are cleared.
template <class From, class To, class Convert>
void convertEachLane(Processor& cpu, const Instruction& in, Convert convert) {
  const Lanes<From> source = readLanes<From>(cpu, in, 1);
  const Lanes<To> old = readLanes<To>(cpu, in, 0);
  Lanes<To> result{};
  for (size_t i = 0; i < std::min(laneCountOf<From>(in.operands[1]), laneCountOf<To>(in.operands[0])); ++i) {
    const To kept = in.zeroes ? 0 : old[i];
    result[i] = isPicked(cpu, in, i) ? static_cast<To>(convert(source[i])) : kept;
  }
  cpu.writeVector(in, bitCast<guest::VectorBits>(result));
}

/// Gives each lane `combine` of two neighbours. Each 16 bytes of the result come from the same 16 of the first source,
/// and then of the second.
template <class Lane, class Combine>
void combineNeighbours(Processor& cpu, const Instruction& in, Combine combine) {
  constexpr size_t kPairs = 8 / sizeof(Lane);
  const Lanes<Lane> a = readLanes<Lane>(cpu, in, 1);
  const Lanes<Lane> b = readLanes<Lane>(cpu, in, 2);
  writeEachLane<Lane>(cpu, in, [&](size_t i) {
    const Lanes<Lane>& source = i / kPairs % 2 == 0 ? a : b;
    const size_t first = 2 * (i / (2 * kPairs) * kPairs + i % kPairs);
    return combine(source[first], source[first + 1]);
  });
}

/// The nearest that a lane of up to 32 bits can hold.
template <class Lane>
Lane saturated(int64_t value) {
  return static_cast<Lane>(
      std::clamp<int64_t>(value, std::numeric_limits<Lane>::min(), std::numeric_limits<Lane>::max()));
}

/// The result of a comparison: lanes of all ones or zero, or the bits of a mask, with zeros above them.
template <class Lane, class Predicate>
void writeTruths(Processor& cpu, const Instruction& in, Predicate holds) {
  if (in.operands[0].is != Operand::Is::Mask) {
    return writeEachLane<Lane>(cpu, in, [&](size_t i) { return holds(i) ? -1 : 0; });
  }
  uint64_t bits = 0;
  for (size_t i = 0; i < laneCountOf<Lane>(in.operands[1]); ++i) bits |= uint64_t{holds(i)} << i;
  cpu.writeMask(in.operands[0], bits);
}

}  // namespace spillway::stepper
