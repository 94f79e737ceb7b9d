// What the frame map, the listing and Intervals say of some programs that are easy to get wrong.

#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/inspect/code/interval_report.h"
#include "core/inspect/code/machine_flow.h"
#include "core/render/frame_svg.h"
#include "core/render/json.h"
#include "core/render/listing.h"
#include "core/render/places.h"
#include "core/render/slots.h"
#include "core/render/spills.h"
#include "core/render/views.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

using render::View;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

std::string inputNamed(const std::string& name) {
  return testing_support::readProjectFile("tests/inspect/inputs/" + name + ".sir");
}

/// One function, in every form.
struct Explained {
  Explained(const std::string& text, std::string_view name)
      : compilation(testing_support::compile(text)),
        id(compilation->program().functionNamed(name).value()),
        report(inspect::reportOn(*compilation, id)),
        intervals(inspect::reportOnIntervals(*compilation, id)) {}

  std::string view(View view) const { return render::textOf(view, *compilation, id); }

  nlohmann::json json() const {
    JsonWriter writer;
    render::writeReport(writer, *compilation, {}, decode::Syntax::Intel, id);
    return nlohmann::json::parse(writer.take())["functions"][0];
  }

  std::vector<std::string> notes() const {
    std::vector<std::string> notes;
    for (const inspect::InstructionReport& each : report.instructions) notes.push_back(render::textOf(each.note));
    return notes;
  }

  /// "total@rsp+0", for each stay in which the variable has the value.
  std::vector<std::string> bars() const {
    std::vector<std::string> bars;
    for (const inspect::ValueReport& value : intervals.values) {
      for (const inspect::StayReport& stay : value.stays) {
        for (const inspect::VariableName& variable : stay.holders.variables) {
          if (stay.holders.tense == inspect::Holders::Tense::Present)
            bars.push_back(render::textOf(variable) + '@' + render::textOf(stay.location));
        }
      }
    }
    return bars;
  }

  /// The highest of its role.
  const inspect::SlotReport& slot(SlotRole role) const {
    const auto hasRole = [&](const inspect::SlotReport& each) { return each.role == role; };
    const std::vector<inspect::SlotReport>& slots = report.frame.slots;
    return slots.at(slots.rend() - std::find_if(slots.rbegin(), slots.rend(), hasRole) - 1);
  }

  std::shared_ptr<const front::CompiledSource> compilation;
  FunctionId id;
  inspect::FunctionReport report;
  inspect::IntervalReport intervals;
};

const std::string kOpaque = "func g(x: i64) -> i64 noinline {\n  ret x\n}\n";

TEST(Names, AnInlinedCallsResultIsItsCallersVariable) {
  const Explained top(inputNamed("inlined-name"), "top");
  EXPECT_EQ(render::ownersOf(top.slot(SlotRole::Spill)), "total");
  EXPECT_THAT(top.notes(), IsSupersetOf({"spill total", "reload total"}));
  EXPECT_THAT(top.bars(), AllOf(Contains("total@rsp+0"), Not(Contains("r@rsp+0"))));
  EXPECT_THAT(top.view(View::Intervals), AllOf(HasSubstr("spill of total."), Not(HasSubstr("spill of r."))));
  EXPECT_EQ(top.json()["frame"]["slots"][0]["values"], R"(["total"])"_json);
}

TEST(Names, AnInlinedVariableIsToldFromItsNamesake) {
  const Explained top(
      "options opt=2 regs=4\n" + kOpaque +
          "func inner(x: i64) -> i64 inline {\n r = mul x, 3\n y = call g(x)\n y = xor y, r\n ret y\n}\n"
          "func top(n: i64) -> i64 {\n r = call inner(n)\n ret r\n}\n",
      "top");
  EXPECT_EQ(render::ownersOf(top.slot(SlotRole::Spill)), "r of inner");
  EXPECT_THAT(top.notes(), Contains("reload r of inner"));
}

TEST(Names, ACopyOutlivesTheVariableThatItWasMadeFrom) {
  const Explained f("options regs=4\n" + kOpaque +
                        "func f(n: i64) -> i64 {\n old = n\n n = not n\n r = call g(n)\n r = xor r, old\n ret r\n}\n",
                    "f");
  EXPECT_THAT(render::valuesOf(f.slot(SlotRole::Spill)), Contains("old"));
  EXPECT_THAT(f.notes(), Contains("reload old"));
  EXPECT_THAT(f.bars(), Contains("old@rsp+0"));
}

TEST(Names, AValueThatItsVariableHasLeftIsAnEarlierOne) {
  // The second line's sum waits for the last, which absorbs it.
  const Explained f("options regs=4\n" + kOpaque +
                        "func f(i: i64) -> i64 {\n i = add i, 5\n r = call g(1)\n r = add r, i\n ret r\n}\n",
                    "f");
  EXPECT_THAT(f.notes(), Contains("reload an earlier i"));
}

TEST(Reasons, EachOwnerOfASlotHasItsOwn) {
  const Explained shared(inputNamed("shared-slot") + "options opt=0\n", "shared");
  const inspect::SlotReport& slot = shared.slot(SlotRole::Spill);
  EXPECT_EQ(render::ownersOf(slot), "a, u");
  EXPECT_THAT(render::reasonsFor(slot),
              ElementsAre(StartsWith("a: It is live across the call on line 8"),
                          StartsWith("u: On line 15, none of the 4 general registers is free for y.")));
  const nlohmann::json owners = shared.json()["frame"]["slots"][2]["owners"];
  ASSERT_EQ(owners.size(), 2);
  EXPECT_EQ(owners[0]["cause"], "call");
  EXPECT_EQ(owners[1]["cause"], "evicted");
  EXPECT_EQ(owners[1]["values"], R"(["u"])"_json);
  EXPECT_THAT(render::frameSvg({&shared.report, 1}), AllOf(HasSubstr(">a: It is live"), HasSubstr(">u: On line 15")));
}

TEST(Reasons, AreTheAllocatorsOwnEverywhere) {
  const Explained d(inputNamed("division-spill"), "d");
  const std::string reason =
      "An instruction on line 4 demands rax, rdx, and the rest of the 4 general registers are taken.";
  EXPECT_EQ(render::reasonFor(d.slot(SlotRole::Spill)), reason);
  EXPECT_EQ(render::textOf(d.intervals.spills.at(0).reason), reason);
  EXPECT_THAT(d.view(View::Intervals), HasSubstr(reason));
  const nlohmann::json json = d.json();
  EXPECT_EQ(json["frame"]["slots"][0]["reason"], reason);
  EXPECT_EQ(json["spills"][0]["reason"], reason);
  EXPECT_EQ(json["spills"][0]["cause"], "demand");
  EXPECT_EQ(json["spills"][0]["values"], R"(["c"])"_json);
}

TEST(Reasons, NameARivalThatIsNeverUsed) {
  const std::string text = testing_support::readProjectFile("assets/examples/13-collector.sir");
  EXPECT_THAT(Explained(text + "options opt=2 regs=4\n", "zeros").view(View::Intervals), HasSubstr("free for bytes."));
}

TEST(Intervals, HaveEachVariableInItsSlotUnderLocalsStack) {
  const Explained f(
      "options locals=stack abi=win64\nfunc f(a: i64, b: i64, c: i64, d: i64, e: i64) -> i64 {\n"
      " row = slot i64[2]\n x = add a, e\n store row, 0, x\n x = load row, 1\n ret x\n}\n",
      "f");
  for (const auto* slots : {&f.report.frame.slots, &f.report.frame.incoming}) {
    for (const inspect::SlotReport& slot : *slots) {
      for (const std::string& name : render::valuesOf(slot))
        EXPECT_THAT(f.bars(), Contains(name + '@' + render::textOf(slot.address)));
    }
  }
  const auto isX = [](const inspect::ValueReport& value) { return value.name == "x"; };
  const inspect::ValueReport& x = *std::find_if(f.intervals.values.begin(), f.intervals.values.end(), isX);
  ASSERT_EQ(x.stays.size(), 1);
  EXPECT_EQ(x.stays[0].from, x.uses.at(0).at);
  EXPECT_THAT(x.uses, ElementsAre(testing::Field(&inspect::UseReport::writes, true),
                                  testing::Field(&inspect::UseReport::writes, false),
                                  testing::Field(&inspect::UseReport::writes, true),
                                  testing::Field(&inspect::UseReport::writes, false)));
  EXPECT_THAT(f.view(View::Intervals), HasSubstr("\nx               QWORD   " + render::textOf(x.stays[0].location)));
}

TEST(Flow, GivesABlockTheLinesOfOneFunction) {
  const Explained f(R"(options opt=2
func step(x: i64) -> i64 inline {
  br x, loud, quiet
loud:
  print x
  print x
quiet:
  x = mul x, x
  ret x
}
func f(n: i64) -> i64 {
loop:
  n = call step(n)
  n = shr n, 3
  br n, loop, done
done:
  ret n
})",
                    "f");
  std::vector<std::string> ranges;
  for (const auto& block : inspect::flowOfMachineCode(*f.compilation, f.id, f.report).blocks) {
    const auto [first, last, inlinedFrom] = inspect::rangeOfLines(block.code, *f.compilation, f.id);
    EXPECT_TRUE(inlinedFrom.empty() ? first >= f.report.firstLine : last < f.report.firstLine) << first << '-' << last;
    ranges.push_back(fmt::format("{} {}-{}", inlinedFrom, first, last));
  }
  EXPECT_THAT(ranges, IsSupersetOf({"step 5-6", " 13-15"}));
}

TEST(Outgoing, ASlotIsTheCalleesParameter) {
  const Explained caller(testing_support::readProjectFile("assets/examples/07-conventions.sir"), "caller");
  EXPECT_EQ(render::reasonFor(caller.slot(SlotRole::Outgoing)),
            "Argument 7 of seven, g: i64, for which no argument register is left.");
  EXPECT_THAT(caller.view(View::Frame), HasSubstr("QWORD   n, for seven's g: i64\n"));
  EXPECT_THAT(caller.notes(), Contains("pass g to seven"));
}

TEST(Outgoing, AReferenceIsARootOfTheCalleeThatCollects) {
  const std::string six = "a: i8, b: i8, c: i8, d: i8, e: i8, f: i8";
  const Explained top(fmt::format(R"(class Node {{ v: i32 }}
func keeps({0}, kept: Node) -> Node noinline {{
  collect
  ret kept
}}
func reads({0}, read: Node) noinline {{}}
func top(p: Node) {{
  p = call keeps(1, 2, 3, 4, 5, 6, p)
  call reads(1, 2, 3, 4, 5, 6, p)
}}
options regs=4)",
                                  six),
                      "top");
  EXPECT_EQ(top.json()["frame"]["slots"][0]["parameters"],
            R"([{"function": "keeps", "name": "kept", "type": "Node", "by_address": false, "root": true},
                {"function": "reads", "name": "read", "type": "Node", "by_address": false, "root": false}])"_json);
  EXPECT_THAT(top.view(View::Frame), HasSubstr("p, for keeps's kept: Node (a root), reads's read: Node\n"));
  EXPECT_THAT(top.notes(), IsSupersetOf({"pass kept to keeps", "pass read to reads"}));
}

TEST(Data, AJumpTableHasItsEntries) {
  const Explained eg(inputNamed("jump-table"), "eg");
  EXPECT_THAT(eg.view(View::Asm), testing::ContainsRegex(" ff ff ff +2 → b\n"));
  const nlohmann::json table = eg.json()["jump_tables"].at(0);
  EXPECT_EQ(table["offset"], eg.report.dataOffset);
  std::vector<std::string> texts;
  for (const nlohmann::json& entry : table["entries"]) texts.push_back(entry["text"]);
  EXPECT_THAT(texts, ElementsAre("0 → a", "1 → other", "2 → b", "3 → c", "4 → d", "5 → other", "6 → d"));
}

TEST(Data, ATextToPrintIsNoJumpTable) {
  const Explained f("func f() {\n print \"abcdefg\"\n}\n", "f");
  EXPECT_THAT(f.report.contents.jumpTables, IsEmpty());
  EXPECT_EQ(render::textOf(f.report.contents.constants.at(0), f.report), R"("abcdefg\n")");
}

}  // namespace
}  // namespace spillway
