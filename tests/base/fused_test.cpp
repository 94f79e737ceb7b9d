#include "core/base/fused.h"

#include <cmath>
#include <cstdint>
#include <random>

#include <gtest/gtest.h>

#include "core/base/bits.h"

namespace spillway {
namespace {

// Factors of few bits put a sum on a tie, or just beside one, far more often than random bits would.
TEST(FusedMultiplyAdd, RoundsSinglesAsTheCLibraryDoes) {
  std::mt19937 random(1);
  const auto draw = [&](int exponent) {
    const float fraction = 1 + std::ldexp(static_cast<float>(random() % 5) - 2, -23);
    return std::ldexp(random() % 2 == 0 ? fraction : -fraction, exponent);
  };
  int hardCases = 0;
  for (int i = 0; i < 20'000; ++i) {
    const int exponent = static_cast<int>(random() % 270) - 145;
    const float a = draw(exponent / 2);
    const float b = draw(exponent / 2 - static_cast<int>(random() % 27));
    const float c = draw(exponent);
    const float expected = std::fma(a, b, c);
    ASSERT_EQ(bitCast<uint32_t>(fusedMultiplyAdd(a, b, c)), bitCast<uint32_t>(expected)) << a << " " << b << " " << c;
    hardCases += static_cast<float>(static_cast<double>(a) * b + c) != expected ? 1 : 0;
  }
  EXPECT_GT(hardCases, 10);
}

}  // namespace
}  // namespace spillway
