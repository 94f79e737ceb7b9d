#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/claims/verdict.h"
#include "core/front/compile.h"
#include "core/render/json.h"
#include "core/render/places.h"
#include "core/render/slots.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

using namespace testing_support;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> rowsOf(const std::vector<inspect::SlotReport>& slots) {
  std::vector<std::string> rows;
  for (const inspect::SlotReport& slot : slots)
    rows.push_back(fmt::format("{} {} {} {}", render::textOf(slot.address), slot.size, nameOf(slot.role),
                               fmt::join(render::valuesOf(slot), ",")));
  return rows;
}

TEST(FrameReport, DrawsTheFrameOfAFirstLecture) {
  const inspect::FrameReport frame =
      reportOnLast("options locals=stack frame_pointer=on\nfunc f(a: i8, b: i64) {\n c: i16 = 1\n d = slot i32[3]\n}")
          .frame;
  EXPECT_THAT(rowsOf(frame.slots),
              ElementsAre("rbp-48 8 padding ", "rbp-40 12 stack_array d", "rbp-28 10 padding ", "rbp-18 2 local c",
                          "rbp-16 8 local b", "rbp-8 7 padding ", "rbp-1 1 local a", "rbp+0 8 saved_register rbp",
                          "rbp+8 8 return_address "));
}

TEST(FrameReport, ShowsStackArgumentsAboveAFunctionWithNoFrame) {
  const std::string header = "options abi=win64\nfunc f(a: i8, b: f32, c: i8, d: i8, e: i16) -> i16 {\n";
  const inspect::FunctionReport function = reportOnLast(header + "ret e\n}");
  EXPECT_FALSE(function.frame.allocated);
  EXPECT_THAT(rowsOf(function.frame.slots), ElementsAre("rsp+0 8 return_address "));
  EXPECT_THAT(rowsOf(function.frame.incoming), ElementsAre("rsp+8 32 home ", "rsp+40 8 argument e"));
  EXPECT_EQ(render::textOf(function.signature.parameters[1].passage), "xmm1");
  EXPECT_EQ(render::textOf(function.signature.parameters[4].passage), "rsp+40");
  EXPECT_EQ(function.instructions[0].incoming, 1U);
  EXPECT_TRUE(function.frame.accessesCallerFrame);
  EXPECT_FALSE(reportOnLast(header + "ret 1\n}").frame.accessesCallerFrame);
}

TEST(FrameReport, ReusesASpillSlotOnlyForItsOwnKind) {
  const inspect::FrameReport frame = reportOnLast(R"(options regs=4
func g(a: i8) -> i8 { ret a }
func f(a: i8) -> i64 {
  b = call g(1)
  c = add a, b
  d = call g(2)
  e = add c, d
  w: i64 = sext e
  call g(3)
  ret w
})")
                                         .frame;
  EXPECT_THAT(rowsOf(frame.slots),
              ElementsAre("rsp+0 15 padding ", "rsp+15 1 spill a,c", "rsp+16 8 spill w", "rsp+24 8 return_address "));
  EXPECT_THAT(render::reasonFor(frame.slots[1]), HasSubstr("across the call"));
}

TEST(Report, GivesAConstantBeforeALoopItsOwnLine) {
  const inspect::FunctionReport function = reportOnLast(
      "func f(n: i32) -> i32 {\n i = 7\n n = not n\nloop:\n i = add i, n\n br i, loop, done\ndone:\n ret i\n}");
  const auto isConstant = [](const inspect::InstructionReport& instruction) {
    return instruction.text.ends_with("0x7");
  };
  EXPECT_EQ(std::find_if(function.instructions.begin(), function.instructions.end(), isConstant)->line, 2U);
}

nlohmann::json jsonOf(const front::CompiledSource& compilation) {
  JsonWriter json;
  render::writeReport(json, compilation, compilation.diagnostics());
  return nlohmann::json::parse(json.take());
}

TEST(ReportJson, HasTheDocumentedShape) {
  const nlohmann::json report =
      jsonOf(*compile("options regs=4\nfunc é(n: i32) -> i32 {\n x = call é(1)\n x = add x, n\n ret x\n}"));
  EXPECT_EQ(report["version"], 1);
  EXPECT_EQ(report["options"]["opt"], 1);
  EXPECT_EQ(report["options"]["cpu"], "v3");
  const nlohmann::json& function = report["functions"][0];
  EXPECT_EQ(function["name"], "é");
  EXPECT_EQ(function["parameters"], R"([{"name": "n", "location": "rdi"}])"_json);
  EXPECT_EQ(function["result"], "rax");
  EXPECT_EQ(function["instructions"][0]["bytes"], "4883ec08");
  EXPECT_EQ(function["instructions"][0]["text"], "sub rsp, 0x8");
  EXPECT_EQ(function["instructions"][0]["fields"][0]["name"], "rex");
  EXPECT_EQ(function["frame"]["slots"][1]["kind"], "DWORD");
  EXPECT_EQ(function["frame"]["slots"][1]["values"], R"(["n"])"_json);
}

TEST(ReportJson, CountsALocationFromRspEvenWithAFramePointer) {
  const nlohmann::json report =
      jsonOf(*compile("options abi=win64 frame_pointer=on\nfunc f(a: i8, b: i8, c: i8, d: i8, e: i8) {}"));
  EXPECT_EQ(report["functions"][0]["parameters"][4]["location"], "rsp+48");
  EXPECT_EQ(report["functions"][0]["frame"]["incoming"][1]["address"], "rbp+48");
}

TEST(ReportJson, HasDiagnosticsAndNoFunctionsForABadText) {
  const nlohmann::json report = jsonOf(*front::compile("func f() {}\n \xff"));
  EXPECT_EQ(report["functions"], nlohmann::json::array());
  EXPECT_EQ(report["diagnostics"][0]["line"], 2);
  EXPECT_EQ(report["diagnostics"][0]["column"], 2);
  EXPECT_EQ(report["diagnostics"][0]["severity"], "error");
}

std::string complaintAbout(const std::string& claim, Engine engine = Engine::Stepper) {
  const auto compilation = compile(
      "func f(x: f64) -> f64 {\n print x\n c = eq x, 9\n br c, a, b\na:\n trap\nb:\n x = neg x\n ret x\n}\n" + claim);
  if (compilation->claims().tests.empty()) return judge(*compilation, compilation->claims().expectations.at(0)).message;
  const claims::Test& test = compilation->claims().tests[0];
  return judge(*compilation, test, engine, runToEnd(engine, compilation, test.call)).message;
}

TEST(Verdict, FailsEachKindOfClaimThatIsFalse) {
  EXPECT_EQ(complaintAbout("test f(0) == 0"), "expected 0, but it returned -0");
  EXPECT_EQ(complaintAbout("test f(1) == nan"), "expected nan, but it returned -1");
  EXPECT_EQ(complaintAbout("test f(9)"), "expected it to return, but it trapped user on line 6");
  EXPECT_EQ(complaintAbout("test f(9) traps bounds"), "expected the trap bounds, but it trapped user on line 6");
  EXPECT_EQ(complaintAbout("test f(9) traps user prints \"9\""), R"(expected it to print "9", but it printed "9\n")");
  EXPECT_EQ(complaintAbout("test f(1) with deopts == 0, stub > 0"), "expected stub > 0, but it is 0");
  EXPECT_EQ(complaintAbout("expect f.frame_size != 8"), "expected frame_size != 8, but it is 8");
  EXPECT_EQ(complaintAbout("expect f contains \"imul\""), "the listing does not contain \"imul\"");
  EXPECT_EQ(complaintAbout("expect f lacks \"sub r\""), "the listing contains \"sub r\", in 'sub rsp, 0x8'");
  EXPECT_EQ(complaintAbout("expect f bytes \"48 ?? ec 09\""), "the code does not contain the bytes \"48 ?? ec 09\"");
}

TEST(Verdict, MatchesAnyNanAndLetsTheInterpreterIgnoreCounters) {
  EXPECT_EQ(complaintAbout("test f(nan) == nan"), "");
  EXPECT_EQ(complaintAbout("test f(1) with stub > 0", Engine::Interpreter), "");
}

}  // namespace
}  // namespace spillway
