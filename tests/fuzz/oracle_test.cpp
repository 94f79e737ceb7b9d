#include <algorithm>
#include <functional>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "shell/fuzz/random_program.h"
#include "shell/fuzz/trace_oracle.h"
#include "tests/support/compile.h"

namespace spillway::fuzz {
namespace {

using object::Locations;
using testing::HasSubstr;

class RandomProgramsTraced : public testing::TestWithParam<std::tuple<int, const char*>> {};

TEST_P(RandomProgramsTraced, AgreeWithTheInterpreter) {
  const auto [level, setting] = GetParam();
  TraceVerdict total;
  const uint64_t first = 100 * (std::string_view(setting).size() + 20 * level);
  for (uint64_t seed = first; seed < first + 6; ++seed) {
    const Features features = {.objects = seed % 3 != 0,
                               .hints = seed % 2 == 0,
                               .vectorsOf = seed % 6 == 3 ? std::optional(Cpu::V3) : std::nullopt,
                               .idioms = true};
    const std::string text = fmt::format("options opt={} {}\n{}", level, setting, randomProgram(seed, features));
    const auto compilation = testing_support::compile(text);
    const TraceVerdict verdict = checkTrace(compilation, compilation->claims().tests.front().call);
    ASSERT_EQ(verdict.fault, "") << text;
    total.stops += verdict.stops;
    total.values += verdict.values;
  }
  EXPECT_GT(total.stops, 50U);
  EXPECT_GT(total.values, 5 * total.stops);
}

INSTANTIATE_TEST_SUITE_P(Options, RandomProgramsTraced,
                         testing::Combine(testing::Values(0, 1, 2),
                                          testing::Values("", "regs=4", "locals=stack", "stress=gc", "stress=deopt")));

constexpr const char* kTraced = R"(class Box { v: i32 }
func show(x: i32) noinline {
  print x
}
func twice(x: i32) -> i32 inline {
  print "twice"
  y = add x, x
  ret y
}
func top(a: i32, b: i32) {
  one = new Box
  other = new Box
  set other, v, b
  call show(a)
  c = call twice(b)
  a = mul a, c
  same = eq one, other
  print a, b, same
  collect
  lock one
  lock other
  unlock
  unlock
}
test top(3, 5)
options opt=2
)";

constexpr FunctionId kTop{2};

/// Spoils the table of `top`, and says what the oracle makes of that.
class PlantedFaults : public testing::Test {
 protected:
  std::string verdict() const { return checkTrace(compilation, compilation->claims().tests[0].call).fault; }

  std::vector<object::Stop>::iterator stopOn(uint32_t line) {
    return std::find_if(table.stops.begin(), table.stops.end(), [&](const object::Stop& stop) {
      return compilation->program().lineOf(stop.site.position) == line;
    });
  }

  LocalId localNamed(std::string_view name) const {
    const auto& variables = compilation->program().functions[kTop].variables;
    return idAt<LocalId>(
        std::find_if(variables.begin(), variables.end(), [&](const auto& each) { return each.name == name; }) -
        variables.begin());
  }

  /// Gives a variable the history that `change` makes of another's.
  void rebind(std::string_view name, std::string_view model,
              const std::function<object::ValueId(object::ValueId)>& change) {
    decltype(table.chronicle.bindings)::Changes changes;
    for (const LocalId local : IdRange<LocalId>(table.localCount())) {
      const bool isSpoilt = local == localNamed(name);
      for (const auto& [from, value] : table.chronicle.bindings.changesOf(isSpoilt ? localNamed(model) : local))
        changes.push_back({local, {from, isSpoilt ? change(value) : value}});
    }
    table.chronicle.bindings = {table.localCount(), table.chronicle.values.size(), changes};
  }

  void rebind(std::string_view name, std::string_view model) {
    rebind(name, model, [](object::ValueId value) { return value; });
  }

  const std::shared_ptr<const front::CompiledSource> compilation = testing_support::compile(kTraced);
  Locations& table = const_cast<Locations&>(compilation->describe(kTop).locations);
};

TEST_F(PlantedFaults, AreNotThereAtFirst) { EXPECT_EQ(verdict(), ""); }

TEST_F(PlantedFaults, AnotherVariablesValue) {
  rebind("b", "a");
  EXPECT_THAT(verdict(), HasSubstr("shows b of top as 3, but in the interpreter it is 5"));
}

TEST_F(PlantedFaults, AnotherObjectOfTheSameClass) {
  rebind("other", "one");
  EXPECT_THAT(verdict(), HasSubstr("shows other of top as Box @0, but in the interpreter it has not been assigned"));
  rebind("other", "other", [](object::ValueId) { return object::ValueId::Unknown; });
  EXPECT_EQ(verdict(), "");
}

TEST_F(PlantedFaults, AnAssignedVariableAsUnassigned) {
  rebind("c", "c", [](object::ValueId) { return object::ValueId::Unassigned; });
  EXPECT_THAT(verdict(), HasSubstr("as not yet assigned, but in the interpreter it has been assigned"));
}

TEST_F(PlantedFaults, NoValueForWhatAPrintReads) {
  rebind("b", "b", [](object::ValueId) { return object::ValueId::Unknown; });
  EXPECT_THAT(verdict(), HasSubstr("shows no value for b"));
}

TEST_F(PlantedFaults, NoStopsAtAll) {
  table.stops.clear();
  EXPECT_THAT(verdict(), HasSubstr("has not stopped"));
}

TEST_F(PlantedFaults, NoStopAtAPrint) {
  table.stops.erase(stopOn(18));
  EXPECT_THAT(verdict(), HasSubstr("has not stopped at line 18"));
}

TEST_F(PlantedFaults, NoStopAtAStore) {
  table.stops.erase(stopOn(13));
  EXPECT_THAT(verdict(), HasSubstr("has not stopped at line 13"));
}

TEST_F(PlantedFaults, NoStopAtAnInlinedCall) {
  table.stops.erase(stopOn(15));
  EXPECT_THAT(verdict(), HasSubstr("has not stopped at its call"));
}

TEST_F(PlantedFaults, NoStopAtALineWhoseCodeRuns) {
  table.stops.erase(stopOn(16));
  EXPECT_THAT(verdict(), HasSubstr("has never stopped at line 16"));
}

TEST_F(PlantedFaults, AStopTwice) {
  const object::Stop again = *stopOn(14);
  table.stops.insert(stopOn(14), again);
  EXPECT_NE(verdict(), "");
}

TEST_F(PlantedFaults, AStopAfterItsLinesEffect) {
  const auto stop = stopOn(16);
  stop->instruction = stop[1].instruction;
  stop->moment = stop[1].moment;
  EXPECT_THAT(verdict(), HasSubstr("shows a of top as 30, but in the interpreter it is 3"));
}

TEST_F(PlantedFaults, AnInlinedCallOnAnotherLine) {
  table.frames[FrameId{1}].call.position = stopOn(14)->site.position;
  EXPECT_THAT(verdict(), HasSubstr("shows top at line 14, but in the interpreter it is at 15"));
}

TEST_F(PlantedFaults, ARegisterThatACallOverwrites) {
  for (object::Instruction& instruction : table.instructions) instruction.during = table.instructions[0].before;
  EXPECT_THAT(verdict(), HasSubstr("on line 3, shows"));
}

}  // namespace
}  // namespace spillway::fuzz
