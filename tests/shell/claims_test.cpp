#include "tests/shell/command_line.h"

namespace spillway {
namespace {

using testing::HasSubstr;

constexpr const char* kHalves = R"(options cpu=v2
func half(x: i32) -> i32 {
  ret (shr x, 1)
}
func model(x: i32) -> i32 {
  ret (div x, 2)
}
test half(any) like model
test half(0..7) like model with steps <= 3
)";

TEST_F(CommandLine, LeadsToTheSimplestCallThatIsUnlikeTheModel) {
  scratch.write("h.sir", kHalves);
  const nlohmann::json results = sh("spillway test h.sir --filter :8: --json --junit h.xml").json()["results"];
  for (const nlohmann::json& result : results) {
    if (result["status"] == "skipped") continue;
    EXPECT_EQ(result["call"], "half(-1)") << result;
  }
  EXPECT_THAT(scratch.read("h.xml"), HasSubstr("half(-1) returned -1, but model returned 0"));
  EXPECT_EQ(sh(fmt::format("spillway run '{}'", results[0]["link"].get<std::string>())).out, "-1\n");
}

TEST_F(CommandLine, DoesNotPassStepsThatNothingHasCounted) {
  scratch.write("h.sir", kHalves);
  EXPECT_THAT(sh("spillway test h.sir --filter :9: --engine interp").out,
              HasSubstr("only the stepper counts steps\n0 passed, 0 failed, 1 skipped"));
}

TEST_F(CommandLine, RepeatsALikeInTheMatrixWithoutItsBounds) {
  scratch.write("h.sir", kHalves);
  EXPECT_EQ(
      sh("spillway test h.sir --filter :9: --matrix --engine stepper --set cpu=v2 --set regs=4 --set stress=none").out,
      "12 passed, 0 failed, 0 skipped\n");
}

}  // namespace
}  // namespace spillway
