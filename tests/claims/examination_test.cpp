#include "core/claims/examination.h"

#include <map>

#include <gmock/gmock.h>

#include "tests/support/compile.h"

namespace spillway {
namespace {

using testing::ElementsAre;

class Examining : public testing::Test {
 protected:
  /// The engines answer as `others` says, or else rightly.
  Examination examine(const ExamRules& rules, const std::map<Engine, Outcome>& others = {}, size_t test = 0) const {
    Examination exam(compilation_, compilation_->claims().tests[test], rules);
    while (const std::optional<Engine> engine = exam.nextEngine())
      exam.record(others.contains(*engine) ? others.at(*engine) : Outcome::returned({1}));
    return exam;
  }

  static std::vector<Engine> enginesOf(const Examination& exam) {
    std::vector<Engine> engines;
    for (const Attempt& attempt : exam.attempts()) engines.push_back(attempt.engine);
    return engines;
  }

  static std::string verdictOf(const Examination& exam) {
    return std::string(nameOf(exam.verdict().is)) + ": " + exam.verdict().message;
  }

 private:
  std::shared_ptr<const front::CompiledSource> compilation_ = testing_support::compile(R"(options cpu=v3
func f() -> i32 { ret 1 }
test f() == 1
test f() == 1 with deopts == 0 xfail "it deoptimises"
)");
};

TEST_F(Examining, UsesTheEnginesThatTheRulesLeave) {
  EXPECT_THAT(enginesOf(examine({})), ElementsAre(Engine::Interpreter, Engine::Stepper, Engine::Native));
  EXPECT_THAT(enginesOf(examine({.only = Engine::Stepper})), ElementsAre(Engine::Stepper));
  EXPECT_THAT(enginesOf(examine({.hasCpu = false})), ElementsAre(Engine::Interpreter, Engine::Stepper));
  EXPECT_THAT(enginesOf(examine({.hasOwnOptions = false})), ElementsAre(Engine::Stepper, Engine::Native));
  EXPECT_EQ(verdictOf(examine({.only = Engine::Native, .hasCpu = false})), "skipped: no engine has run it");
}

TEST_F(Examining, GoesOnAfterAFailureAndIfAskedStopsAtATimeout) {
  const Outcome late = {.status = Status::TimedOut};
  EXPECT_EQ(examine({}, {{Engine::Interpreter, late}}).attempts().size(), 3U);
  EXPECT_EQ(examine({.stopsAtTimeout = true}, {{Engine::Interpreter, late}}).attempts().size(), 1U);
  EXPECT_EQ(examine({.stopsAtTimeout = true}, {{Engine::Interpreter, Outcome::returned({2})}}).attempts().size(), 3U);
}

TEST_F(Examining, GivesTheGravestVerdictWithItsEngine) {
  const Outcome wrong = Outcome::returned({2});
  EXPECT_EQ(verdictOf(examine({})), "passed: ");
  EXPECT_EQ(verdictOf(examine({}, {{Engine::Interpreter, wrong}, {Engine::Stepper, wrong}})),
            "failed: expected 1, but it returned 2");
  EXPECT_EQ(verdictOf(examine({}, {{Engine::Stepper, wrong}})),
            "failed: on the stepper: expected 1, but it returned 2");
  EXPECT_EQ(verdictOf(examine({}, {{Engine::Native, Outcome::skipped("no AVX2")}})), "skipped: on the CPU: no AVX2");
  // The interpreter has no counters and so cannot tell, which must not hide that the stepper can.
  EXPECT_EQ(verdictOf(examine({.hasCpu = false}, {}, 1)),
            "failed: on the stepper: it holds now, so its xfail can go (it deoptimises)");
}

TEST_F(Examining, FailsASkipUpToTheRequiredLevelButNotAnExcuse) {
  const std::map<Engine, Outcome> withoutCpu = {{Engine::Native, Outcome::skipped("no AVX2")}};
  EXPECT_EQ(examine({.requiredLevel = Cpu::V2}, withoutCpu).verdict().is, Verdict::Is::Skipped);
  Examination exam = examine({.requiredLevel = Cpu::V3}, withoutCpu);
  EXPECT_EQ(verdictOf(exam), "failed: on the CPU: a native run is required, but no AVX2");
  exam.excuse(Engine::Native, "too slow");
  EXPECT_EQ(verdictOf(exam), "skipped: on the CPU: too slow");
}

}  // namespace
}  // namespace spillway
