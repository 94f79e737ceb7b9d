
#include "core/inspect/code/interval_report.h"

#include <algorithm>

#include <gmock/gmock.h>

#include "core/inspect/code/machine_flow.h"
#include "core/render/frame_svg.h"
#include "core/render/listing.h"
#include "core/render/places.h"
#include "core/render/spills.h"
#include "core/render/views.h"
#include "shell/fuzz/random_program.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing_support::compile;

constexpr FunctionId kFirst{0};

std::vector<std::string> reasonsIn(const std::string& text) {
  std::vector<std::string> reasons;
  for (const inspect::SpillReport& spill : inspect::reportOnIntervals(*compile(text), kFirst).spills)
    reasons.push_back(render::textOf(spill.reason));
  return reasons;
}

const std::string kAcrossCall =
    "func f(kept: f64) -> f64 {\n  got = call g()\n  sum = add got, kept\n  ret sum\n}\n"
    "func g() -> f64 noinline {\n  ret 1.5\n}\n";

TEST(Intervals, FollowAValueFromItsRegisterToItsSlot) {
  const auto compilation = compile(kAcrossCall);
  const inspect::FunctionReport code = inspect::reportOn(*compilation, kFirst);
  const inspect::IntervalReport report = inspect::reportOnIntervals(*compilation, kFirst);
  const inspect::ValueReport& kept = report.values[0];
  ASSERT_GE(kept.stays.size(), 2);
  EXPECT_EQ(render::textOf(kept.stays[0].location), "xmm0");
  EXPECT_EQ(kept.stays[0].from, 0);
  EXPECT_EQ(render::textOf(kept.stays[1].location), "rsp+0");
  EXPECT_EQ(render::textOf(code.instructions[instructionOf(kept.stays[1].from)].note), "spill kept");
  EXPECT_THAT(code.instructions[instructionOf(kept.uses.back().at)].text, HasSubstr("addsd"));

  const inspect::SpillReport& spill = report.spills.at(kept.stays[1].spill.value());
  EXPECT_EQ(code.instructions[spill.reason.instruction].text, "call g");
  EXPECT_EQ(report.pressure.at(0).live[spill.reason.instruction], 2);
  EXPECT_THAT(textOf(render::View::Intervals, *compilation, kFirst),
              AllOf(HasSubstr(render::textOf(spill.reason)), HasSubstr("at most 2 live")));
}

TEST(Intervals, GiveEachCauseOfASpillItsOwnReason) {
  EXPECT_THAT(reasonsIn(kAcrossCall), ElementsAre(HasSubstr("the call on line 2, which may overwrite all 16 vector")));
  EXPECT_THAT(reasonsIn("options abi=win64\nfunc f(a: i32, b: i32, c: i32, d: i32, e: i32) -> i32 {\n  ret e\n}\n"),
              ElementsAre(HasSubstr("passed it on the stack")));
  EXPECT_THAT(reasonsIn(testing_support::readProjectFile("assets/examples/06-pressure.sir")),
              Contains(HasSubstr("none of the 4 general registers is free for")));
  const std::string fourLive =
      "func f(a: i64, b: i64, c: i64, d: i64) -> i64 {\n  {}\n  x = add x, a\n  x = add x, b\n"
      "  x = add x, c\n  x = add x, d\n  ret x\n}\nfunc g() -> i64 noinline {\n  ret 1\n}\n";
  const auto with = [&](std::string_view line) { return std::string(fourLive).replace(fourLive.find("{}"), 2, line); };
  EXPECT_THAT(reasonsIn(with("x = call g()") + "options regs=11"), Contains(HasSubstr("preserves only 2 of the 11")));
  EXPECT_THAT(reasonsIn(with("x = udiv a, b") + "options regs=4"), Contains(HasSubstr("line 2 demands rax, rdx")));
  EXPECT_THAT(reasonsIn(with("x = add a, b")), IsEmpty());
}

void expectSound(const inspect::IntervalReport& report) {
  for (const inspect::ValueReport& value : report.values) {
    Tick end = 0;
    for (const inspect::StayReport& stay : value.stays) {
      EXPECT_TRUE(end <= stay.from && stay.from < stay.to && stay.to <= topOf(report.inlineCount)) << indexOf(value.id);
      end = stay.to;
      if (stay.spill) {
        EXPECT_EQ(inspect::Location(report.spills.at(*stay.spill).slot), stay.location) << indexOf(value.id);
      }
    }
  }
}

// Each jump lands on the start of a block, and each block can be reached.
void expectSound(const analysis::Flow& flow, const inspect::FunctionReport& code) {
  const std::vector<analysis::Flow::Block>& blocks = flow.blocks;
  std::vector<bool> isEntered(blocks.size());
  for (const analysis::Flow::Block& block : blocks) {
    for (const analysis::Flow::Edge& edge : block.edges) isEntered[edge.to] = true;
    if (const auto target = code.instructions[block.code.end() - 1].target) {
      EXPECT_EQ(blocks[block.edges.back().to].code.first, *target);
    }
  }
  EXPECT_EQ(std::count(isEntered.begin() + 1, isEntered.end(), false), 0);
  EXPECT_EQ(blocks.back().code.end(), code.instructions.size());
}

TEST(Intervals, AndGraphsAreSoundForRandomPrograms) {
  for (uint64_t seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const auto compilation = compile(fuzz::randomOptions(seed) + fuzz::randomProgram(seed, {.objects = seed % 2 == 0}));
    for (const FunctionId function : compilation->functionsToShow()) {
      expectSound(inspect::reportOnIntervals(*compilation, function));
      const inspect::FunctionReport code = inspect::reportOn(*compilation, function);
      expectSound(inspect::flowOfMachineCode(*compilation, function, code), code);
    }
  }
}

TEST(Flow, FollowsAJumpTableAndEndsAtATrap) {
  const auto compilation = compile(
      "func f(x: i32) -> i32 {\n  switch x, bad, [a, b, c, a, b]\nbad:\n  trap\n"
      "a:\n  ret 1\nb:\n  ret 2\nc:\n  ret 3\n}\n");
  const inspect::FunctionReport code = inspect::reportOn(*compilation, kFirst);
  const auto blocks = inspect::flowOfMachineCode(*compilation, kFirst, code).blocks;
  std::vector<std::string> cases;
  for (const analysis::Flow::Edge& edge : blocks[1].edges) cases.push_back(blocks[edge.to].name);
  EXPECT_THAT(cases, ElementsAre("a", "b", "c"));
  const analysis::Flow::Block& bad = blocks[blocks[0].edges.at(1).to];
  EXPECT_EQ(bad.name, "bad");
  EXPECT_TRUE(bad.edges.empty());
}

TEST(FrameSvg, HasEachSlotAndKeepsNamesAsText) {
  inspect::FunctionReport function = inspect::reportOn(*compile(kAcrossCall), kFirst);
  EXPECT_THAT(render::frameSvg({&function, 1}), AllOf(HasSubstr(">kept<"), HasSubstr(">rsp+8<"),
                                                      HasSubstr("spill, DOUBLE, 8 B"), HasSubstr("= 16 bytes")));
  function.name = "<script>&\x01\xff";
  function.frame.slots[0].owners[0].holders.variables = {{LocalId{0}, "\"><a>"}, {LocalId{1}, std::string(500, 'x')}};
  EXPECT_THAT(render::frameSvg({&function, 1}),
              AllOf(Not(HasSubstr("<script")), Not(HasSubstr("<a>")), Not(HasSubstr("\x01")), Not(HasSubstr("\xff")),
                    HasSubstr("&#60;script&#62;&#38;")));
}

TEST(FrameSvg, GrowsToHoldEveryName) {
  inspect::FunctionReport function = inspect::reportOn(*compile(kAcrossCall), kFirst);
  function.name = std::string(90, 'f');
  const std::string name = std::string(200, 'x') + "ḁ変";
  function.frame.slots[0].owners[0].holders.variables = {{LocalId{0}, "first"}, {LocalId{1}, name}};
  for (const bool isCompact : {false, true}) {
    const std::string svg = render::frameSvg({&function, 1}, {.isCompact = isCompact});
    EXPECT_THAT(svg, AllOf(HasSubstr(function.name + "</text>"), HasSubstr('>' + name + '<'), Not(HasSubstr("…"))));
    EXPECT_GT(std::stoi(svg.substr(svg.find("width=\"") + 7)), 200 * 18 * 3 / 5);
  }
}

TEST(FrameSvg, HasNoReasonsOnASlideAndNoAnswersInAnExam) {
  const inspect::FunctionReport function = inspect::reportOn(*compile(kAcrossCall), kFirst);
  EXPECT_THAT(render::frameSvg({&function, 1}, {.isCompact = true}),
              AllOf(HasSubstr(">kept<"), HasSubstr("spill, 8 B"), Not(HasSubstr("live across"))));
  EXPECT_THAT(render::frameSvg({&function, 1}, {.isBlank = true}),
              AllOf(HasSubstr(">rsp+8<"), HasSubstr(">8 B<"), Not(HasSubstr("kept")), Not(HasSubstr("spill")),
                    Not(HasSubstr("return address")), Not(HasSubstr("#e69f00"))));
}

}  // namespace

}  // namespace spillway
