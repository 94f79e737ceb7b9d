#include <string>

#include <gmock/gmock.h>

#include "core/engines/call_text.h"
#include "tests/claims/examining.h"

namespace spillway {
namespace {

using testing::HasSubstr;
using testing_support::verdictOn;

const std::string kWithPointers = R"(func second(p: ptr) -> i8 {
  ret (read (offset p, 1))
}
func length(s: ptr) -> i64 {
  ret (call strlen(s))
}
func short(s: ptr) -> i64 {
  ret (min (call strlen(s)), 2)
}
func echo() {
  call putchar((call getchar()))
}
func quit() -> i32 {
  call exit(3)
  ret 0
}
const table: ptr[1] = [length]
func indirect() -> ptr {
  ret (addr table)
}
func handOver(s: ptr) -> i64 {
  tail length(s)
}
)";

TEST(PointersInClaims, PointAtJustWhatIsGiven) {
  EXPECT_EQ(verdictOn(kWithPointers + R"(test length("abc") == 3)"), "passed");
  EXPECT_EQ(verdictOn(kWithPointers + R"(test second("a") == 0)"), "passed");
  EXPECT_EQ(verdictOn(kWithPointers + "test second(i16[0x700]) == 7"), "passed");
  EXPECT_THAT(verdictOn(kWithPointers + "test second(7)"), HasSubstr(R"(such as i32[1, 2, 3], "abc" or null)"));
  EXPECT_EQ(verdictOn(kWithPointers + "test short(any) like length"),
            R"(short("   ") returned 2, but length returned 3)");
}

TEST(WhatIsUndefined, IsTheInterpretersToTell) {
  EXPECT_EQ(verdictOn(kWithPointers + "test second(i8[1]) traps undefined"), "passed");
  EXPECT_THAT(verdictOn(kWithPointers + "test second(i8[1, 2]) traps undefined"), HasSubstr("but it returned 2"));
  EXPECT_THAT(verdictOn(kWithPointers + "test second(i8[1]) == 0"), HasSubstr("expected 0, but it trapped undefined"));
  EXPECT_EQ(verdictOn(kWithPointers + R"(test second(i8[1]) == 0 xfail "overrun")"), "skipped: known to fail: overrun");
  EXPECT_THAT(verdictOn(kWithPointers + "test second(any) like second"), HasSubstr("the model has no answer"));
}

TEST(WholeProgramsInClaims, ReadTheirInputAndExitOnlyFromMain) {
  EXPECT_EQ(verdictOn(kWithPointers + R"(test echo() reads "xy" prints "x")"), "passed");
  EXPECT_EQ(verdictOn(kWithPointers + "test quit() == 3"), "expected 3, but it exited with 3");
  EXPECT_EQ(verdictOn(kWithPointers + "func main() -> i32 {\n tail quit()\n}\ntest main() == 3"), "passed");
}

TEST(Avoiding, FollowsAddressesTailCallsAndTheLibrary) {
  EXPECT_EQ(verdictOn(kWithPointers + "expect indirect avoids strlen"), "it uses 'strlen' on line 5, through 'length'");
  EXPECT_EQ(verdictOn(kWithPointers + "expect indirect avoids length"), "it uses 'length' on line 17, through 'table'");
  EXPECT_EQ(verdictOn(kWithPointers + "expect handOver avoids length"), "it uses 'length' on line 22");
  EXPECT_EQ(verdictOn(kWithPointers + "expect handOver avoids call"), "it uses 'call' on line 22");
  EXPECT_EQ(verdictOn(kWithPointers + "expect second avoids strlen, call, write"), "passed");
}

TEST(CallTexts, KeepTheirInputAndTheirStrings) {
  const auto compiled = testing_support::compile(kWithPointers);
  for (const char* text :
       {R"(echo() reads "3 4\n\"")", R"(length("he reads ") reads "x")", R"(second(ptr["a, b", ""]))"}) {
    const Result<Call> call = parseCallText(*compiled, text);
    ASSERT_TRUE(call) << call.error();
    EXPECT_EQ(callTextOf(*compiled, *call), text);
  }
  EXPECT_THAT(parseCallText(*compiled, R"(echo() reads "\q")").error(), HasSubstr("the input has an unknown escape"));
}

}  // namespace
}  // namespace spillway
