#include "core/interp/judge/unset_results.h"

#include <random>

#include <gmock/gmock.h>

namespace spillway::interp {
namespace {

struct PartlySetByte {
  uint64_t bits;
  uint64_t unset;
};

Type resultOfBytes(Op op) { return givesTruth(op) ? Type::I32 : Type::I8; }

/// By trying every value that the unset bits could have.
uint64_t bitsThatVary(Op op, PartlySetByte a, PartlySetByte b) {
  const uint64_t first = compute(op, Type::I8, resultOfBytes(op), a.bits, b.bits);
  uint64_t varying = 0;
  for (uint64_t x = a.unset;; x = (x - 1) & a.unset) {
    for (uint64_t y = b.unset;; y = (y - 1) & b.unset) {
      varying |= first ^ compute(op, Type::I8, resultOfBytes(op), a.bits ^ x, b.bits ^ y);
      if (y == 0) break;
    }
    if (x == 0) return varying;
  }
}

uint64_t bitsCalledUnset(Op op, PartlySetByte a, PartlySetByte b) {
  const PartlySet first = {{Type::I8, {a.bits}}, {a.unset}, 0};
  const PartlySet second = {{Type::I8, {b.bits}}, {b.unset}, 1};
  return unsetBitsOf(op, resultOfBytes(op), {first, second}).unset[0];
}

TEST(UnsetResults, AreNeverTooManyAndForMasksShiftsAndComparisonsExact) {
  using enum Op;
  std::mt19937_64 random(17);
  const auto someByte = [&] {
    const uint64_t bits = random();
    return PartlySetByte{bits & 0xff, bits >> 8 & bits >> 16 & 0xff};
  };
  for (int turn = 0; turn < 100; ++turn) {
    const PartlySetByte a = someByte();
    const PartlySetByte b = turn % 4 == 0 ? PartlySetByte{a.bits, someByte().unset} : someByte();
    for (const Op op : {And, Or, Xor, Not, Eq, Ne, Lt, Le, Gt, Ge, Ult, Ule, Ugt, Uge})
      EXPECT_EQ(bitsCalledUnset(op, a, b), bitsThatVary(op, a, b)) << nameOf(op) << " in turn " << turn;
    for (const Op op : {Shl, Shr, Ushr, Rotl, Rotr})
      EXPECT_EQ(bitsCalledUnset(op, a, {b.bits, 0}), bitsThatVary(op, a, {b.bits, 0})) << nameOf(op);
    for (const Op op : {Add, Sub, Mul, Min, Umax, Shl, Neg, Abs, Clz, Popcnt, AddOverflows}) {
      const uint64_t varying = bitsThatVary(op, a, b);
      EXPECT_EQ(bitsCalledUnset(op, a, b) & ~varying, 0U) << nameOf(op) << " in turn " << turn;
      EXPECT_EQ(bitsCalledUnset(op, a, b) == 0, varying == 0) << nameOf(op) << " in turn " << turn;
    }
  }
}

}  // namespace
}  // namespace spillway::interp
