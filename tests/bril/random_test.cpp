#include <array>

#include <gmock/gmock.h>

#include "core/front/bril/json.h"
#include "shell/fuzz/trace_oracle.h"
#include "tests/bril/model.h"
#include "tests/bril/support.h"
#include "tests/support/seeds.h"

namespace spillway::bril {
namespace {

TEST(RandomBril, MeansWhatAModelOfBriliSays) {
  constexpr std::array kSettings = {"opt=0", "opt=1", "opt=2", "regs=4", "locals=stack"};
  int finished = 0;
  int stopped = 0;
  testing_support::forSeeds(1, 200, [&](uint64_t seed) {
    Random random(seed);
    const model::Body body = model::randomBody(random);
    const std::string text = model::textOf(body);
    SCOPED_TRACE(text);
    ASSERT_EQ(textOfJson(model::jsonOf(body)), text);
    const Compiled compiled = compileBril(text, random.pick(kSettings));
    if (!compiled->ok()) {
      EXPECT_THAT(compiled->firstError().message, testing::HasSubstr(" needs "));
      return;
    }
    const model::Ending ending = model::endingOf(body);
    const Outcome outcome = outcomeOf(compiled, Engine::Interpreter);
    EXPECT_EQ(outcome.output, ending.output);
    EXPECT_EQ(outcome.instructions, ending.instructions);
    EXPECT_EQ(outcome.line.number(), ending.lineOfError) << outcome.message;
    ++(ending.lineOfError == 0 ? finished : stopped);
    if (ending.lineOfError != 0) return;
    EXPECT_EQ(outcomeOf(compiled, Engine::Stepper).output, ending.output);
  });
  EXPECT_GT(finished, 40);
  EXPECT_GT(stopped, 10);
}

TEST(RandomBril, ShowsNoWrongValueWhenStepped) {
  int followed = 0;
  testing_support::forSeeds(1000, 40, [&](uint64_t seed) {
    Random random(seed);
    const model::Body body = model::randomBody(random);
    const Compiled compiled = compileBril(model::textOf(body), fmt::format("opt={}", seed % 3));
    if (!compiled->ok() || model::endingOf(body).lineOfError != 0) return;
    ++followed;
    EXPECT_EQ(fuzz::checkTrace(compiled, {}).fault, "") << model::textOf(body);
  });
  EXPECT_GT(followed, 8);
}

TEST(BrilStepping, LetsNoBitsOfAnOperandThatIsPassedOverIntoABool) {
  const Compiled compiled = compileBril(inMain(R"(yes: bool = const true;
    d: int = const 14;
    print d;
    br yes .join .assign;
  .assign:
    d: bool = not yes;
  .join:
    a: bool = or yes d;
    print a;)"),
                                        "opt=0");
  EXPECT_EQ(fuzz::checkTrace(compiled, {}).fault, "");
  EXPECT_THAT(compiled->intelListingOf(FunctionId{0}), testing::ContainsRegex("and [a-z0-9]+, 0x1"));
}

TEST(BrilStepping, ShowsNoValueForAnOperandThatIsPassedOver) {
  const Compiled compiled = compileBril(inMain(R"(yes: bool = const true;
    br yes .join .assign;
  .assign:
    d: bool = not yes;
  .join:
    a: bool = or yes d;
    print a;)"),
                                        "opt=0");
  EXPECT_EQ(fuzz::checkTrace(compiled, {}).fault, "");
}

}  // namespace
}  // namespace spillway::bril
