// The same programs, loaded elsewhere.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/front/compile.h"
#include "shell/fuzz/random_program.h"
#include "shell/hardware/hardware.h"
#include "shell/hardware/lockstep.h"
#include "tests/support/compile.h"
#include "tests/support/layouts.h"

namespace spillway {
namespace {

using testing_support::NamedLayout;

constexpr const char* kUsesAllOfTheRuntime = R"(
class Link { value: i32, bytes: i8[], next: Link }
class Refusal { code: i32 }

func chain(n: i32) -> Link {
  bytes = new i8[n]
  link = new Link
  set link, value, n
  set link, bytes, bytes
  isLast = eq n, 0
  br isLast, done, more
more:
  n = sub n, 1
  rest = call chain(n)
  set link, next, rest
done:
  ret link
}
func survives(n: i32) -> i32 {
  first = new i8[3]
  link = call chain(n)
  collect
  collect
  link = get link, next
  bytes = get link, bytes
  count = len bytes
  extra = len first
  print "left", count, extra, 1.5
  ret count
}
func guesses(n: i32) -> i32 {
  link = call chain(1)
  isSmall = lt n, 2
  guard isSmall, rare
  ret 0
rare:
  n = call survives(n)
  value = get link, value
  n = add n, value
  ret n
}
func refuses(n: i32) -> i32 {
  refusal = new Refusal
  set refusal, code, n
  throw refusal
}
func catches(n: i32) -> i32 {
  n = call refuses(n) catch caught
  ret 0
caught(refusal: Refusal):
  n = get refusal, code
  ret n
}
func divides(n: i32) -> i32 {
  n = div 1, n
  ret n
}
func overflows(n: i32) -> i32 {
  pad = slot i64[100000]
  n = call overflows(n)
  store pad, n, 1
  ret n
}
test survives(4) == 3
test guesses(3) == 3
test catches(7) == 7
test refuses(7) traps uncaught
test divides(0) traps div_zero
)";

class Elsewhere : public testing::TestWithParam<NamedLayout> {
 protected:
  using Compiled = std::shared_ptr<const front::CompiledSource>;

  static std::vector<std::string> programs() {
    std::vector<std::string> texts;
    for (const char* options : {"opt=0", "opt=2", "stress=gc"})
      texts.push_back(fmt::format("options cpu=v2 {}{}", options, kUsesAllOfTheRuntime));
    texts.front() += "test overflows(0) traps stack_overflow";
    for (const uint64_t seed : {1, 2})
      texts.push_back("options cpu=v2\n" + fuzz::randomProgram(seed, {.objects = true}));
    return texts;
  }

  /// With the line of a trap, which is found from its address.
  static std::string storyOf(const Compiled& compilation, const Call& call, const Outcome& outcome) {
    return fmt::format("{}, counting {}\n{}", describe(*compilation, call, outcome), fmt::join(outcome.counters, " "),
                       outcome.output);
  }

  /// Holds each call, as `run` makes it in this layout, to the stepper's in the usual one.
  template <class RunCall>
  static void expectUsualRuns(RunCall run) {
    for (const std::string& text : programs()) {
      const Compiled usual = testing_support::compile(text);
      const Compiled moved = front::compile(text, {.layout = GetParam().layout});
      ASSERT_TRUE(usual->ok() && moved->ok());
      ASSERT_EQ(moved->image()->bytes.size(), usual->image()->bytes.size());
      ASSERT_EQ(moved->addressOf(FunctionId{}), GetParam().layout.code);
      for (const claims::Test& test : usual->claims().tests) {
        const Call call = test.call;
        const Outcome expected = testing_support::runToEnd(Engine::Stepper, usual, call);
        ASSERT_NE(expected.status, Status::Fault) << expected.message;
        const Outcome outcome = run(moved, call);
        EXPECT_EQ(storyOf(moved, call, outcome), storyOf(usual, call, expected)) << describe(*usual, call);
      }
    }
  }
};

TEST_P(Elsewhere, RunsOnTheStepper) {
  expectUsualRuns(
      [](const Compiled& moved, const Call& call) { return testing_support::runToEnd(Engine::Stepper, moved, call); });
}

TEST_P(Elsewhere, RunsInTheInterpreter) {
  const Compiled moved = front::compile(kUsesAllOfTheRuntime, {.layout = GetParam().layout});
  const Call call = *parseCall(*moved, "survives", std::vector<std::string>{"4"});
  EXPECT_EQ(testing_support::behaviourOf(Engine::Interpreter, moved, call), "returned 3\nleft 3 3 1.5\n");
}

TEST_P(Elsewhere, RunsOnTheCpu) {
  // A layout that the runner could not map would be a skip too, so only one in the usual layout is an excuse.
  const Outcome probe =
      testing_support::runToEnd(Engine::Native, testing_support::compile("options cpu=v2\nfunc f() {}"), {});
  if (probe.status == Status::Skipped) GTEST_SKIP() << probe.message;
  expectUsualRuns(
      [](const Compiled& moved, const Call& call) { return testing_support::runToEnd(Engine::Native, moved, call); });
}

TEST_P(Elsewhere, RunsInLockstep) {
  using Agreement = hardware::Comparison::Verdict;
  hardware::Lockstep lockstep;
  const auto verify = [&](const Compiled& compilation, const Call& call) {
    return lockstep.verify(compilation->image(), launchOf(*compilation, call), 120);
  };
  const hardware::Comparison probe = verify(testing_support::compile("options cpu=v2\nfunc f() {}"), {});
  if (probe.verdict == Agreement::Skipped) GTEST_SKIP() << probe.message;
  expectUsualRuns([&](const Compiled& moved, const Call& call) {
    const hardware::Comparison comparison = verify(moved, call);
    EXPECT_EQ(comparison.verdict, Agreement::Agreed) << comparison.message;
    return comparison.outcome;
  });
}

INSTANTIATE_TEST_SUITE_P(Layouts, Elsewhere, testing::ValuesIn(testing_support::kOtherLayouts));

TEST(GuestLayout, MustKeepItsPartsApartAndOnPages) {
  const auto fits = [](const guest::Layout& layout) {
    return guest::Image{.stackSize = kPageSize, .metadata = {.usesHeap = true}, .layout = layout}.fitsLayout();
  };
  const guest::Layout usual;
  EXPECT_TRUE(fits(usual));
  EXPECT_FALSE(fits({.thread = usual.stubs}));
  EXPECT_FALSE(fits({.thread = usual.stackTop - 2 * kPageSize})) << "that is the guard page";
  EXPECT_FALSE(fits({.stubs = usual.roomForCode().end() - kPageSize}));
  EXPECT_FALSE(fits({.code = usual.code + 16}));
  EXPECT_FALSE(fits({.stackTop = kPageSize}));
  EXPECT_FALSE(fits({.heap = usual.thread - kPageSize}));
  EXPECT_FALSE(fits({.heap = 0}));
  EXPECT_FALSE(fits({.stubs = usual.code + (uint64_t{1} << 31)})) << "no call reaches that far";
}

TEST(GuestLayout, FollowsItsLoadAddress) {
  EXPECT_EQ(guest::Layout::loadedAt(guest::Layout().code), guest::Layout());
  const guest::Layout low = guest::Layout::loadedAt(0x40'0000);
  const guest::Image fullest = {.stackSize = kPageSize, .layout = low, .dataSize = guest::Layout::kRoomForData};
  EXPECT_TRUE(fullest.fitsLayout());
  EXPECT_LE(fullest.dataPages().end(), uint64_t{1} << 31);
}

}  // namespace
}  // namespace spillway
