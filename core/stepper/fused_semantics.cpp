// FMA: a product and a sum, rounded once.

#include <array>

#include "core/base/fused.h"
#include "core/stepper/floats.h"
#include "core/stepper/semantics.h"

namespace spillway::stepper {
namespace {

/// The variant says what is negated, and above that which operands are which.
enum Negation : uint8_t {
  OfNothing = 0,
  OfEvenAddends = 1,
  OfOddAddends = 2,
  OfAddends = OfEvenAddends | OfOddAddends,
  OfProduct = 4,
  OfBoth = OfAddends | OfProduct,
};
constexpr unsigned kNegations = 8;

/// The digits of its name are the operands, counted from 1, that are the two factors and the addend. Of several NaNs,
/// the first in that order wins, and keeps its sign.
template <class Float>
uint64_t fusedLane(const Processor& cpu, const Instruction& in, size_t lane) {
  using F = Format<Float>;
  static constexpr std::array<std::array<uint8_t, 3>, 3> kOrders = {{{1, 3, 2}, {2, 1, 3}, {2, 3, 1}}};
  const std::array<uint8_t, 3>& digits = kOrders[in.variant / kNegations];
  const auto read = [&](unsigned digit) {
    return laneOf<typename F::Bits>(cpu.readVector(in.operands[digit - 1]), lane);
  };
  const std::array<uint64_t, 3> bits = {read(digits[0]), read(digits[1]), read(digits[2])};
  for (const uint64_t each : bits) {
    if (F::isNan(each)) return each | F::kQuietBit;
  }
  const auto signFor = [&](Negation part) { return (in.variant & part) != 0 ? F::kSignBit : 0; };
  const Float factor = F::valueOf(bits[0] ^ signFor(OfProduct));
  const Float addend = F::valueOf(bits[2] ^ signFor(lane % 2 == 0 ? OfEvenAddends : OfOddAddends));
  return F::bitsOf(fusedMultiplyAdd(factor, F::valueOf(bits[1]), addend));
}

// Unlike other scalar instructions, it keeps the other lanes of its result.
template <class Float>
void fuseScalar(Processor& cpu, const Instruction& in) {
  const guest::VectorBits& others = cpu.readVector(in.operands[0]);
  cpu.writeXmm(in, (others[0] & ~lowMask(Format<Float>::kWidth)) | fusedLane<Float>(cpu, in, 0), others[1]);
}

template <class Float>
void fusePacked(Processor& cpu, const Instruction& in) {
  writeEachLane<typename Format<Float>::Bits>(cpu, in, [&](size_t i) { return fusedLane<Float>(cpu, in, i); });
}

// clang-format off
#define SPILLWAY_IN_EACH_ORDER(stem, type, execute, negation)              \
  {ZYDIS_MNEMONIC_##stem##132##type, execute, 3, negation},                \
  {ZYDIS_MNEMONIC_##stem##213##type, execute, 3, (negation) + kNegations}, \
  {ZYDIS_MNEMONIC_##stem##231##type, execute, 3, (negation) + 2 * kNegations}
#define SPILLWAY_PACKED(stem, negation)                          \
  SPILLWAY_IN_EACH_ORDER(stem, PS, fusePacked<float>, negation), \
  SPILLWAY_IN_EACH_ORDER(stem, PD, fusePacked<double>, negation)
#define SPILLWAY_SCALAR_AND_PACKED(stem, negation)                \
  SPILLWAY_IN_EACH_ORDER(stem, SS, fuseScalar<float>, negation),  \
  SPILLWAY_IN_EACH_ORDER(stem, SD, fuseScalar<double>, negation), \
  SPILLWAY_PACKED(stem, negation)
// clang-format on

constexpr Semantics kFusedSemantics[] = {
    SPILLWAY_SCALAR_AND_PACKED(VFMADD, OfNothing),  SPILLWAY_SCALAR_AND_PACKED(VFMSUB, OfAddends),
    SPILLWAY_SCALAR_AND_PACKED(VFNMADD, OfProduct), SPILLWAY_SCALAR_AND_PACKED(VFNMSUB, OfBoth),
    SPILLWAY_PACKED(VFMADDSUB, OfEvenAddends),      SPILLWAY_PACKED(VFMSUBADD, OfOddAddends),
};

}  // namespace

std::span<const Semantics> fusedSemantics() { return kFusedSemantics; }

}  // namespace spillway::stepper
