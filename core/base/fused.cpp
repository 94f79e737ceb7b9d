#include "core/base/fused.h"

#include <cmath>
#include <cstdint>

#include "core/base/bits.h"

namespace spillway {

// A double holds the product exactly. An inexact sum is rounded towards zero and made odd, so that the second rounding
// cannot take it for a tie.
float fusedMultiplyAdd(float a, float b, float c) {
  const double product = static_cast<double>(a) * b;
  const double sum = product + c;
  const double added = sum - product;
  const double error = (product - (sum - added)) + (c - added);
  if (!std::isfinite(sum) || error == 0) return static_cast<float>(sum);
  const uint64_t truncated = bitCast<uint64_t>(sum) - (std::signbit(error) == std::signbit(sum) ? 0 : 1);
  return static_cast<float>(bitCast<double>(truncated | 1));
}

// A product that underflows to -0 keeps its sign, which adding 0 afterwards would lose.
double fusedMultiplyAdd(double a, double b, double c) { return c == 0 && a != 0 && b != 0 ? a * b : std::fma(a, b, c); }

}  // namespace spillway
