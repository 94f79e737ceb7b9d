#include <filesystem>
#include <set>
#include <string>
#include <tuple>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/front/reading.h"
#include "shell/fuzz/random_program.h"
#include "shell/fuzz/trace_oracle.h"
#include "tests/support/compile.h"

namespace spillway::fuzz {
namespace {

std::string programWithIdioms(uint64_t seed, const std::string& options) {
  const Features features = {.objects = seed % 3 != 0,
                             .hints = seed % 2 == 0,
                             .vectorsOf = seed % 4 == 1 ? std::optional(Cpu::V3) : std::nullopt,
                             .idioms = true};
  return fmt::format("options {}\n{}", options, randomProgram(seed, features));
}

class RandomProgramsTraced : public testing::TestWithParam<std::tuple<int, const char*>> {};

TEST_P(RandomProgramsTraced, AgreeWithTheInterpreter) {
  const auto [level, setting] = GetParam();
  Tally total;
  const uint64_t first = 100 * (std::string_view(setting).size() + 20 * level);
  for (uint64_t seed = first; seed < first + 3; ++seed) {
    const std::string text = programWithIdioms(seed, fmt::format("opt={} {}", level, setting));
    const auto compilation = front::compile(text);
    const TraceVerdict verdict = checkTrace(compilation, compilation->claims().tests.front().call);
    ASSERT_EQ(verdict.fault, "") << text;
    total += verdict.tally;
  }
  EXPECT_GT(total.stops, 20U);
  EXPECT_GT(total.values, 5 * total.stops);
  EXPECT_GT(100 * total.readsHeld, 85 * total.reads);
}

INSTANTIATE_TEST_SUITE_P(Options, RandomProgramsTraced,
                         testing::Combine(testing::Values(0, 1, 2),
                                          testing::Values("", "regs=4", "locals=stack", "stress=gc", "stress=deopt")));

TEST(RandomProgramsWithMemoryTraced, AgreeWithTheInterpreter) {
  Tally total;
  for (uint64_t seed = 0; seed < 12; ++seed) {
    const Features features = {.objects = seed % 2 == 0, .idioms = true, .memory = true, .nests = seed % 4 == 1};
    const std::string text = fmt::format("options opt={}\n{}", seed % 3, randomProgram(seed, features));
    const auto compilation = front::compile(text);
    const TraceVerdict verdict = checkTrace(compilation, compilation->claims().tests.front().call);
    ASSERT_EQ(verdict.fault, "") << text;
    total += verdict.tally;
  }
  EXPECT_GT(total.stops, 500U);
}

TEST(RandomProgramsToTrace, UseEveryOperation) {
  std::set<Op> used;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    const Features features = {.objects = seed % 4 == 0, .vectorsOf = Cpu::V4, .memory = true};
    const front::Reading reading = front::read(oneFile(randomProgram(seed, features)));
    ASSERT_NE(reading.program, nullptr) << seed;
    for (const program::Function& function : reading.program->functions) {
      for (const program::Statement& statement : function.statements) used.insert(statement.op);
    }
  }
  // A `trap` would only cut a run short.
  for (const Op op : kOpsThat<hasName>) EXPECT_EQ(used.contains(op), op != Op::Trap) << nameOf(op);
}

/// The words of a function's remarks, and of what else is hard to describe in it.
void noteHardships(const Description& description, std::set<std::string>& found) {
  for (const Remark& remark : description.remarks) found.insert(remark.text);
  const object::Locations& table = description.locations;
  if (!table.jumpTables.empty()) found.insert("jump table");
  if (!table.leftToInterpreter.empty()) found.insert("left to the interpreter");
  for (const object::Stop& stop : table.stops) {
    if (stop.isAhead) found.insert("stop ahead");
    if (stop.onlyFrom != kNo<object::BlockId>) found.insert("stop on the way");
  }
}

TEST(RandomProgramsToTrace, MeetAllThatMakesARunHardToDescribe) {
  std::set<std::string> found;
  // The last is the first whose `switch` is neither short nor folded.
  for (const uint64_t seed : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 49}) {
    const auto compilation = front::compile(programWithIdioms(seed, "opt=2"));
    for (const FunctionId id : compilation->functionsToShow()) noteHardships(compilation->describe(id), found);
  }
  for (const char* hardship :
       {"inlined", "loop unrolled", "loop rotated", "hoisted", "branch replaced", "allocation removed", "load removed",
        "jump table", "left to the interpreter", "stop ahead", "stop on the way"})
    EXPECT_THAT(found, testing::Contains(testing::StartsWith(hardship)));
}

TEST(TraceOracle, ExcusesAHoistedLineThatLeavesOnlyTheMoveIntoItsRegister) {
  const auto compilation = testing_support::compile(R"(options opt=2
func f(n: i32, x: f64) -> f64 {
again:
  y @xmm0 = add x, 1
  n = sub n, 1
  br n, again, done
done:
  ret y
}
test f(3, 1.0) == 2.0
)");
  const TraceVerdict verdict = checkTrace(compilation, compilation->claims().tests.front().call);
  EXPECT_EQ(verdict.fault, "");
  EXPECT_EQ(verdict.tally.reads - verdict.tally.readsHeld, 3U) << "x is gone in each round";
}

TEST(TraceOracle, FindsNoConstantOnTheLineOfAPathThatWasRemoved) {
  const auto compilation = testing_support::compile(R"(func f() -> i16 {
  n = 3
  br 1, again(536), never
never:
  one: i16 = 1
  br 1, never, again(one)
again(last: i16):
  n = sub n, 1
  br n, again(1), done
done:
  ret last
}
test f() == 1
)");
  EXPECT_THAT(compilation->function(FunctionId{}).lines, testing::Not(testing::Contains(5)));
  EXPECT_EQ(checkTrace(compilation, compilation->claims().tests.front().call).fault, "");
}

class WrittenProgramsTraced : public testing::TestWithParam<std::tuple<const char*, const char*>> {};

TEST_P(WrittenProgramsTraced, AgreeWithTheInterpreter) {
  const auto [folder, level] = GetParam();
  Tally total;
  for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(SPILLWAY_SOURCE_DIR) / folder)) {
    if (entry.path().extension() != ".sir") continue;
    const std::string path = fmt::format("{}/{}", folder, entry.path().filename().string());
    const auto compilation = front::compile(testing_support::readProjectFile(path), {{*program::parseOverride(level)}});
    for (const claims::Test& test : compilation->claims().tests) {
      const TraceVerdict verdict = checkTrace(compilation, test.call);
      ASSERT_EQ(verdict.fault, "") << path;
      total += verdict.tally;
    }
  }
  EXPECT_GT(total.stops, 100U);
}

INSTANTIATE_TEST_SUITE_P(Folders, WrittenProgramsTraced,
                         testing::Combine(testing::Values("assets/examples", "assets/lessons", "tests/fuzz/traced"),
                                          testing::Values("opt=1", "opt=2")));

}  // namespace
}  // namespace spillway::fuzz
