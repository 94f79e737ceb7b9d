#include "core/compile/pipeline.h"

#include <array>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "tests/support/stages.h"

namespace spillway::pipeline::rows {
namespace {

using testing::ElementsAre;
using testing_support::Staged;

constexpr const char* kSquare = "func f(x: i32) -> i32 {\n x = mul x, x\n ret x\n}";

Ending doNothing(Job&) { return {}; }

Ending repeatTheProduct(Job& job) {
  ssa::ValueList& code = job.ssa.blocks[ssa::kEntry].code;
  const std::array again = {job.ssa.duplicate(code.end()[-2])};
  code.insert(code.end() - 1, again);
  return {};
}

TEST(Pipeline, RunsTheRowsOfItsLevelUntilOneFails) {
  Staged staged(kSquare, {}, building());
  const std::array stages = {
      Stage{.name = "first", .run = doNothing, .level = 1}, Stage{.name = "higher", .run = doNothing, .level = 2},
      Stage{"failing", [](Job&) -> Ending { return Failure{"too much"}; }}, Stage{"last", doNothing}};
  std::vector<std::string_view> done;
  const Ending ending = run(staged.job, stages, {.afterEach = [&](const Stage& stage) { done.push_back(stage.name); }});
  EXPECT_THAT(done, ElementsAre("first"));
  EXPECT_EQ(ending.value_or(Failure()).message, "too much");
}

TEST(Pipeline, ChecksNameTheStageAtFault) {
  Staged staged(kSquare, {}, building());
  const std::array unsound = {Stage{"planted", doNothing, [](const Job&) -> Fault { return "it is unsound"; }}};
  EXPECT_FALSE(run(staged.job, unsound));
  EXPECT_DEATH(run(staged.job, unsound, {.checks = true}), "in 'f', after planted: it is unsound");
}

TEST(Pipeline, HoldsAStageToItsGrowthUnlessItOptsOut) {
  Staged staged(kSquare, {}, building());
  const auto runWith = [&](uint32_t growth) {
    return run(staged.job, std::array{Stage{.name = "planted", .run = repeatTheProduct, .growth = growth}}, {true});
  };
  EXPECT_FALSE(runWith(2));
  EXPECT_FALSE(runWith(kAnyGrowth));
  EXPECT_DEATH(runWith(1), "after planted: it has broken its size contract");
}

}  // namespace
}  // namespace spillway::pipeline::rows
