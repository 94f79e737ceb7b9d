// The clocks here are made up, so nothing depends on how long anything takes.

#include "core/render/times.h"

#include <chrono>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "core/compile/pipeline.h"
#include "core/front/compile.h"
#include "core/inspect/code/time_report.h"

namespace spillway::times {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAreArray;
using testing::IsSupersetOf;
using testing::Not;

std::vector<std::string_view> stagesIn(const std::vector<StageTime>& times) {
  std::vector<std::string_view> names;
  for (const StageTime& each : times) names.push_back(each.stage);
  return names;
}

TEST(Times, EachMomentGoesToTheInnermostStage) {
  std::chrono::nanoseconds now = 5s;
  Stopwatch stopwatch([&] { return now; });
  for (const FunctionId function : {FunctionId{0}, FunctionId{1}}) {
    Stopwatch::begin(&stopwatch, "pass", function);
    now += 1us;
    for (int round = 0; round < 2; ++round) {
      const Stopwatch::Aside tidying(&stopwatch, "tidying");
      {
        const Stopwatch::Aside dominators(&stopwatch, "dominators");
        now += 2us;
      }
      now += 1500ns;
    }
    now += 1us;
  }
  Stopwatch::begin(&stopwatch, "linking");
  now += 2us;
  Stopwatch::stop(&stopwatch);
  now += 1s;

  EXPECT_EQ(render::textOf(inspect::reportOnTimes(stopwatch)),
            "stage                    microseconds  share    runs\n"
            "  pass                            4.0  20.0%       2\n"
            "  linking                         2.0  10.0%       1\n"
            "called on by those, and timed apart\n"
            "  tidying                         6.0  30.0%       4\n"
            "  dominators                      8.0  40.0%       4\n"
            "total                            20.0\n");
  EXPECT_EQ(inspect::reportOnTimes(stopwatch, FunctionId{1}).total, 9us);
}

constexpr const char* kTwoFunctions =
    "func twice(x: i32) -> i32 {\n x = add x, x\n ret x\n}\n"
    "func f(n: i32) -> i32 {\n s = 1\nloop:\n s = call twice(s)\n n = sub n, 1\n br n, loop, done\ndone:\n ret s\n}\n";

/// Its clock goes on by one each time that it is read.
class TimedCompilation : public testing::Test {
 protected:
  std::chrono::nanoseconds now{};
  Stopwatch stopwatch{[this] { return ++now; }};
};

TEST_F(TimedCompilation, HasEveryRowOfThePipelineAndNoGaps) {
  const auto compilation = front::compile(std::string("options opt=2\n") + kTwoFunctions, {.stopwatch = &stopwatch});
  std::vector<std::string_view> expected = {"reading"};
  for (const pipeline::Stage& stage : pipeline::allStages()) expected.push_back(stage.name);
  expected.insert(expected.end(), {"packaging", "linking"});
  const inspect::TimeReport report = inspect::reportOnTimes(stopwatch);
  EXPECT_THAT(stagesIn(report.stages), ElementsAreArray(expected));
  EXPECT_THAT(stagesIn(report.shared), IsSupersetOf({"tidying", "dominators", "loops", "effects"}));
  EXPECT_EQ(report.total, now - 1ns);
  EXPECT_THAT(stagesIn(inspect::reportOnTimes(stopwatch, FunctionId{0}).shared), Not(Contains("loops")));

  const std::chrono::nanoseconds end = now;
  compilation->describe(FunctionId{1});
  EXPECT_EQ(now, end);
}

TEST_F(TimedCompilation, LeavesOutWhatDidNotRunAndKeepsTheChecksApart) {
  front::compile(std::string("options opt=0\n") + kTwoFunctions, {.verify = true, .stopwatch = &stopwatch});
  const inspect::TimeReport report = inspect::reportOnTimes(stopwatch);
  EXPECT_THAT(stagesIn(report.stages), Not(Contains("fold")));
  EXPECT_THAT(stagesIn(report.shared), testing::ElementsAre("checks"));
}

}  // namespace
}  // namespace spillway::times
