#include "core/timing/timing.h"

#include <random>
#include <vector>

#include <gmock/gmock.h>

#include "core/timing/words.h"

namespace spillway::timing {
namespace {

std::vector<Sample> samplesOf(std::initializer_list<double> latencies) {
  std::vector<Sample> samples;
  for (const double latency : latencies) samples.push_back({latency, 10, 4, 2});
  return samples;
}

/// As a busy machine gives them: each a little off, and one in six far too long.
std::vector<Sample> noisy(double cycles, size_t rounds, std::mt19937& random) {
  std::vector<Sample> samples;
  for (size_t i = 0; i < rounds; ++i) {
    const double jitter = 1 + (static_cast<double>(random() % 101) - 50) / 1000;
    const double sample = cycles * jitter * (random() % 6 == 0 ? 40 : 1);
    samples.push_back({sample, sample, 4, 2});
  }
  return samples;
}

TEST(Timing, IsTheMedianWithItsQuartiles) {
  const Timing timing = summarise(samplesOf({32, 9000, 30, 29, 31}));
  EXPECT_EQ(describe(timing.latency, timing), "31.0 cycles (30.0 to 32.0), 16 ns");
  EXPECT_EQ(summarise(samplesOf({1, 2})).latency.median, 1.5);
  EXPECT_EQ(summarise(samplesOf({-1, -0.5, 0.2})).latency.median, 0);
  const Timing single = summarise(samplesOf({5e7}));
  EXPECT_EQ(describe(single.latency, single), "50.00M cycles (one round), 25 ms");
}

TEST(Timing, TellsCallsApartThroughNoiseAndNeverACallFromItself) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const std::vector<Sample> base = noisy(100, 201, random);
    EXPECT_NEAR(summarise(base).latency.median, 100, 3);
    EXPECT_FALSE(contrast(noisy(100, 201, random), base).latency.isClear);
    const Difference slower = contrast(noisy(120, 201, random), base).throughput;
    EXPECT_TRUE(slower.isClear);
    EXPECT_NEAR(slower.ratio.value(), 1.2, 0.04);
  }
}

TEST(Timing, ClaimsNoDifferenceThatChanceOrPlacementCouldMake) {
  const auto verdict = [](double own, double other, size_t rounds) {
    return describe(contrast(std::vector<Sample>(rounds, {own}), std::vector<Sample>(rounds, {other})).latency);
  };
  EXPECT_EQ(verdict(30, 3, kLeastRounds), "10.0 times as long");
  EXPECT_EQ(verdict(30, 3, kLeastRounds - 1), "cannot be told apart");
  EXPECT_EQ(verdict(3.5, 3, 100), "cannot be told apart");
  EXPECT_EQ(verdict(1020, 1000, 100), "cannot be told apart");
  EXPECT_EQ(verdict(3, 4, 100), "0.75 times as long");
  EXPECT_EQ(verdict(3, 300, 100), "1/100 as long");
  EXPECT_EQ(verdict(3, 0, 100), "3.0 cycles more");

  const std::vector<Sample> steady = samplesOf({20, 20, 20, 20, 20, 20, 20, 20, 20});
  EXPECT_FALSE(contrast(samplesOf({30, 10, 30, 10, 30, 10, 30, 10, 30}), steady).latency.isClear);
}

TEST(Timing, NamesADurationInItsBestUnit) {
  EXPECT_EQ(durationText(3.26), "3.3 ns");
  EXPECT_EQ(durationText(999.7), "1.0 µs");
  EXPECT_EQ(durationText(25e6), "25 ms");
}

}  // namespace
}  // namespace spillway::timing
