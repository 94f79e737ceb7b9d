#include "core/course/key.h"

#include <gmock/gmock.h>

#include "core/course/goal.h"

namespace spillway::course {
namespace {

constexpr std::string_view kKey = R"(options regs=4
test half(300) == 150 xfail "not yet"
expect half lacks "div"
test twice(1) == 2
)";

/// For each claim, its kind or why it does not fit.
std::vector<std::string> demandsOn(const std::string& submission) {
  std::vector<std::string> demands;
  for (const Key::Demand& demand : keyStatedBy(kKey).enter(submission, {}).demands) {
    const auto* misfit = std::get_if<Failure>(&demand);
    demands.emplace_back(misfit ? misfit->message : std::holds_alternative<claims::Test>(demand) ? "test" : "expect");
  }
  return demands;
}

TEST(Key, BindsEachClaimThatFitsAndSaysWhyAnotherDoesNot) {
  EXPECT_THAT(demandsOn("func twise(x: i32) {\n}\nfunc half(x: i32) -> i32 {\nret x\n}"),
              testing::ElementsAre("test", "expect", "no function is called 'twice'; did you mean 'twise'?"));
  EXPECT_THAT(demandsOn("func twice(x: i32) {\n}\nfunc half(x: i8) -> i8 {\nret x\n}"),
              testing::ElementsAre(testing::HasSubstr("'300'"), "expect", "'twice' has no result to compare"));
}

TEST(Key, PassesOverASubmissionsOwnOptionsAndClaims) {
  const Key::Entry entry = keyStatedBy(kKey).enter(
      "options opt=2 regs=lots {\ntest \"half(\nfunc half(test: i64) -> i64 {\ntest = 1\nret test\n} EXPECT nothing §",
      {});
  ASSERT_TRUE(entry.compilation->ok()) << entry.compilation->firstError().message;
  EXPECT_EQ(entry.compilation->options().opt, 1);
  EXPECT_EQ(entry.compilation->options().regs, 4U);
  const auto& test = std::get<claims::Test>(entry.demands[0]);
  EXPECT_EQ(test.resultType, Type::I64);
  EXPECT_FALSE(test.knownFault);
}

TEST(Key, GivesEachClaimTheErrorOfASubmissionThatDoesNotCompile) {
  EXPECT_THAT(demandsOn("\nfunc half(x: i32) -> i32 {\nret x"),
              testing::AllOf(testing::SizeIs(3), testing::Each("line 2: 'half' has no closing '}'")));
}

}  // namespace
}  // namespace spillway::course
