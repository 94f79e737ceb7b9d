// The compiler's own output in lockstep. Pass --gtest_random_seed=N for other programs.

#include "shell/fuzz/random_program.h"
#include "shell/hardware/hardware.h"
#include "tests/hardware/traced.h"
#include "tests/support/compile.h"

namespace spillway::hardware {
namespace {

using namespace fuzz;
using namespace testing_support;

using RandomProgramsInLockstep = Traced;

TEST_F(RandomProgramsInLockstep, ShowNoDifference) {
  constexpr uint64_t kPrograms = 12;
  const uint64_t first = GTEST_FLAG_GET(random_seed) * kPrograms;
  uint64_t steps = 0;
  for (uint64_t seed = first; seed < first + kPrograms; ++seed) {
    const Cpu best = whyUnavailable(Cpu::V4) ? Cpu::V3 : Cpu::V4;
    const std::optional<Cpu> vectors = seed % 2 == 0 ? std::optional(seed % 4 == 0 ? best : Cpu::V2) : std::nullopt;
    const auto compilation =
        compile(randomOptions(seed) + randomProgram(seed, {.objects = seed % 3 == 0, .vectorsOf = vectors}));
    ASSERT_TRUE(compilation->ok()) << "seed " << seed;
    for (const claims::Test& test : compilation->claims().tests) {
      const Comparison comparison = lockstep.verify(compilation->image(), launchOf(*compilation, test.call), kAmple);
      if (comparison.verdict == Comparison::Verdict::Skipped) GTEST_SKIP() << comparison.message;
      ASSERT_EQ(comparison.verdict, Comparison::Verdict::Agreed) << "seed " << seed << ": " << comparison.message;
      ASSERT_NE(comparison.outcome.status, Status::Fault) << "seed " << seed << ": " << comparison.outcome.message;
      steps += comparison.steps;
    }
  }
  EXPECT_GT(steps, 1000U);
  RecordProperty("steps", std::to_string(steps));
}

}  // namespace
}  // namespace spillway::hardware
