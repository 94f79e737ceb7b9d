#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include "shell/fuzz/trace_oracle.h"
#include "tests/support/compile.h"

namespace spillway::fuzz {
namespace {

using object::ValueId;
using testing::HasSubstr;

constexpr const char* kTraced = R"(class Box { v: i32 }
func show(x: i32, box: Box) noinline {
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
  call show(a, one)
  call show(b, other)
  c = call twice(b)
  a = mul a, c
  print a, b
  i = 1
again:
  k = mul a, a
  i = add i, k
  i = add i, i
  more = lt i, 20000
  br more, again, done
done:
  print i
}
test top(3, 5)
options opt=2
)";

constexpr FunctionId kTop{2};

/// Spoils the table of `top`, and says what the oracle makes of that.
class SpoiltTable : public testing::Test {
 protected:
  using Change = object::History<LocalId, ValueId>::Change;
  using Edit = std::function<void(std::vector<Change>&)>;

  std::string verdict() const { return checkTrace(compilation, compilation->claims().tests[0].call).fault; }

  bool isOn(const object::Stop& stop, uint32_t line) const {
    return compilation->program().lineOf(stop.site.position) == line;
  }

  std::vector<object::Stop>::iterator stopOn(uint32_t line) {
    return std::find_if(table.stops.begin(), table.stops.end(), [&](const auto& stop) { return isOn(stop, line); });
  }

  std::string verdictWithoutStopsOn(uint32_t line) {
    EXPECT_GT(std::erase_if(table.stops, [&](const object::Stop& stop) { return isOn(stop, line); }), 0U);
    return verdict();
  }

  LocalId localNamed(std::string_view name) const {
    const auto& variables = compilation->program().functions[kTop].variables;
    const auto isIt = [&](const program::Variable& each) { return each.name == name; };
    return idAt<LocalId>(std::find_if(variables.begin(), variables.end(), isIt) - variables.begin());
  }

  std::vector<Change> historyOf(LocalId local) const {
    const auto changes = table.chronicle.bindings.changesOf(local);
    return {changes.begin(), changes.end()};
  }

  void editHistoryOf(std::string_view name, const Edit& edit) {
    object::History<LocalId, ValueId>::Changes all;
    for (const LocalId local : IdRange<LocalId>(table.localCount())) {
      std::vector<Change> history = historyOf(local);
      if (local == localNamed(name)) edit(history);
      for (const Change change : history) all.emplace_back(local, change);
    }
    table.chronicle.bindings = {table.localCount(), table.chronicle.values.size(), all};
  }

  void bindThroughout(std::string_view name, ValueId value) {
    editHistoryOf(name, [&](std::vector<Change>& history) { history = {{object::Moment{0}, value}}; });
  }

  const std::shared_ptr<const front::CompiledSource> compilation = testing_support::compile(kTraced);
  object::Locations& table = const_cast<object::Locations&>(compilation->describe(kTop).locations);
};

TEST_F(SpoiltTable, IsRightAtFirst) { EXPECT_EQ(verdict(), ""); }

TEST_F(SpoiltTable, HasAVariableInAnothersPlace) {
  editHistoryOf("b", [&](std::vector<Change>& history) { history = historyOf(localNamed("a")); });
  EXPECT_THAT(verdict(), HasSubstr("shows b of top as 3, but in the interpreter it is 5"));
}

TEST_F(SpoiltTable, HasAnotherObjectOfTheSameClass) {
  const object::Moment made = stopOn(13)->moment;
  const ValueId one = table.chronicle.bindings.at(localNamed("one"), made);
  editHistoryOf("other", [&](std::vector<Change>& history) { history = {{made, one}}; });
  EXPECT_THAT(verdict(), HasSubstr("but in the interpreter it is another object"));
}

TEST_F(SpoiltTable, KeepsAStaleValue) {
  editHistoryOf("i", [](std::vector<Change>& history) { history.resize(2); });
  EXPECT_THAT(verdict(), HasSubstr("shows i of top as 1, but in the interpreter it is 901"));
}

TEST_F(SpoiltTable, KeepsARegisterThatACallOverwrites) {
  for (object::Instruction& instruction : table.instructions) instruction.during = table.instructions[0].before;
  EXPECT_THAT(verdict(), HasSubstr("on line 3, shows"));
}

TEST_F(SpoiltTable, HasAnAssignedVariableAsUnassigned) {
  bindThroughout("c", ValueId::Unassigned);
  EXPECT_THAT(verdict(), HasSubstr("as not yet assigned, but in the interpreter it has been assigned"));
}

TEST_F(SpoiltTable, WithholdsWhatAPrintReads) {
  const object::Moment printing = stopOn(27)->moment;
  editHistoryOf("i", [&](std::vector<Change>& history) {
    std::erase_if(history, [&](Change change) { return change.from >= printing; });
    history.push_back({printing, ValueId::Unknown});
  });
  EXPECT_THAT(verdict(), HasSubstr("on line 27, shows no value for i"));
}

TEST_F(SpoiltTable, WithholdsWhatACallPasses) {
  bindThroughout("one", ValueId::Unknown);
  EXPECT_THAT(verdict(), HasSubstr("on line 14, shows no value for one"));
}

TEST_F(SpoiltTable, WithholdsWhatArithmeticReads) {
  bindThroughout("c", ValueId::Unknown);
  EXPECT_THAT(verdict(), HasSubstr("on line 17, shows no value for c"));
}

TEST_F(SpoiltTable, WithholdsAHoistedValue) {
  bindThroughout("k", ValueId::Unknown);
  EXPECT_THAT(verdict(), HasSubstr("on line 22, shows no value for k"));
}

TEST_F(SpoiltTable, ForeseesAWrongValue) {
  table.chronicle.previews.at(stopOn(21)->moment)[localNamed("a")] = historyOf(localNamed("i"))[1].state;
  EXPECT_THAT(verdict(), HasSubstr("has stopped ahead for line 21, with other values"));
}

TEST_F(SpoiltTable, MissesAStore) { EXPECT_THAT(verdictWithoutStopsOn(13), HasSubstr("not stopped at line 13")); }
TEST_F(SpoiltTable, MissesACall) { EXPECT_THAT(verdictWithoutStopsOn(15), HasSubstr("not stopped at line 15")); }
TEST_F(SpoiltTable, MissesAnInlinedCall) { EXPECT_THAT(verdictWithoutStopsOn(16), HasSubstr("at its call")); }
TEST_F(SpoiltTable, MissesArithmetic) { EXPECT_THAT(verdictWithoutStopsOn(17), HasSubstr("not stopped at line 17")); }
TEST_F(SpoiltTable, MissesAPrint) { EXPECT_THAT(verdictWithoutStopsOn(18), HasSubstr("not stopped at line 18")); }
TEST_F(SpoiltTable, MissesHoistedCode) { EXPECT_THAT(verdictWithoutStopsOn(21), HasSubstr("stopped at line 21")); }

TEST_F(SpoiltTable, MissesALoopsLaterRounds) {
  const auto stop = stopOn(22);
  stop->onlyFrom = table.instructions[stop->instruction - 1].block;
  EXPECT_THAT(verdict(), HasSubstr("not stopped at line 22"));
}

TEST_F(SpoiltTable, StopsTwice) {
  const object::Stop again = *stopOn(18);
  table.stops.insert(stopOn(18), again);
  EXPECT_THAT(verdict(), HasSubstr("on line 18, "));
}

TEST_F(SpoiltTable, StopsAfterALinesEffect) {
  const auto stop = stopOn(17);
  stop->instruction = stop[1].instruction;
  stop->moment = stop[1].moment;
  EXPECT_THAT(verdict(), HasSubstr("shows a of top as 30, but in the interpreter it is 3"));
}

TEST_F(SpoiltTable, HasAnInlinedCallOnAnotherLine) {
  table.frames[FrameId{1}].call.position = stopOn(14)->site.position;
  EXPECT_THAT(verdict(), HasSubstr("shows top at line 14, but in the interpreter it is at 16"));
}

TEST_F(SpoiltTable, HasAnInstructionOnAnotherLine) {
  table.instructions[stopOn(17)->instruction].site = stopOn(18)->site;
  EXPECT_THAT(verdict(), HasSubstr("on line 18, runs code that was made for line"));
}

}  // namespace
}  // namespace spillway::fuzz
