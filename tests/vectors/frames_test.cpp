#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/front/compile.h"
#include "core/ir/vector_literal.h"
#include "core/render/listing.h"
#include "core/render/places.h"
#include "core/render/slots.h"
#include "core/render/views.h"
#include "tests/inspect/watching.h"
#include "tests/support/compile.h"

namespace spillway {
namespace {

using namespace testing_support;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::Not;

std::string keptAcrossCall(Type type, std::string_view abi = "sysv") {
  return fmt::format(
      "options cpu=v4 abi={1}\nfunc g() noinline {{}}\nfunc f(a: {0}, b: {0}) -> {0} {{\n  v = {2} a, b\n  call g()\n  "
      "ret v\n}}",
      nameOf(type), abi, isMask(type) ? "xor" : "add");
}

TEST(VectorFrames, EachKindSpillsIntoASlotOfItsOwnSize) {
  for (const Type type : kTypesThat<isNumeric>) {
    if (isInteger(type)) continue;
    EXPECT_THAT(reportOnLast(keptAcrossCall(type)).frame.slots,
                Contains(AllOf(Field(&inspect::SlotReport::role, SlotRole::Spill),
                               Field(&inspect::SlotReport::kind, kindOf(type)),
                               Field(&inspect::SlotReport::size, sizeOf(type)))))
        << nameOf(type);
  }
}

TEST(VectorFrames, Win64KeepsSixteenBytesInASavedRegisterAndNoMore) {
  const auto isSaved = Field(&inspect::SlotReport::role, SlotRole::SavedRegister);
  EXPECT_THAT(reportOnLast(keptAcrossCall(Type::I32x4, "win64")).frame.slots,
              Contains(AllOf(isSaved, Field(&inspect::SlotReport::saved, Reg::Xmm6))));
  EXPECT_THAT(reportOnLast(keptAcrossCall(Type::I32x8, "win64")).frame.slots,
              Not(Contains(AllOf(isSaved, Field(&inspect::SlotReport::size, 16)))));
}

TEST(VectorFrames, ReportsNameTheRegisterOfTheValuesSize) {
  const inspect::FunctionReport report =
      reportOnLast("options cpu=v4\nfunc f(a: i8x4, b: f32x8, m: m16, c: i8x64) -> f32x8 {\n  ret b\n}");
  std::vector<std::string> places;
  for (const auto& parameter : report.signature.parameters) places.push_back(render::textOf(parameter.passage));
  EXPECT_THAT(places, ElementsAre("rdi", "ymm0", "rsi", "zmm1"));
  EXPECT_EQ(render::textOf(report.signature.result.value()), "ymm0");
}

// The two calls of `middle` are 16 bytes apart on the stack, so just one of them has to move rsp.
constexpr const char* kByAddress = R"(options abi=win64
func outer(a: i64x4) -> i64x4 {
  a = call middle(a)
  a = call lower(a)
  ret a
}
func lower(a: i64x4) -> i64x4 {
  a = call pad()
  ret a
}
func pad() -> i64x4 {
  a: i64x4 = [5, 6, 7, 8]
  a = call middle(a)
  ret a
}
func middle(v: i64x4) -> i64x4 {
  v = call inner(1, 2, v, v)
  ret v
}
func inner(x: i8, y: i8, p: i64x4, q: i64x4) -> i64x4 {
  p = add p, q
  ret p
})";

TEST(VectorFrames, ReportsSayWhatGoesByAddress) {
  const auto compilation = compile(kByAddress);
  EXPECT_EQ(
      render::headingOf(*compilation, FunctionId{4}),
      "func inner(x: i8 in rdx, y: i8 in r8, p: i64x4 in memory at r9, q: i64x4 in memory at [rsp+40]) -> i64x4 in "
      "memory at rcx");
  const inspect::FunctionReport middle = inspect::reportOn(*compilation, FunctionId{3});
  EXPECT_EQ(middle.frame.stackAlignment, 32U);
  EXPECT_THAT(middle.frame.slots,
              Contains(AllOf(Field(&inspect::SlotReport::address, inspect::FrameAddress{Reg::Rsp, 64}),
                             Field(&inspect::SlotReport::size, 32),
                             Field(&inspect::SlotReport::reason, inspect::SlotReason::OutgoingCopy))));
  const auto noteOn = [](const inspect::InstructionReport& instruction) { return render::textOf(instruction.note); };
  EXPECT_THAT(middle.instructions,
              Contains(AllOf(testing::ResultOf(noteOn, "align rsp to 32"),
                             Field(&inspect::InstructionReport::text, testing::StartsWith("and rsp")))));
}

TEST(VectorFrames, AFunctionThatRealignsItsStackCannotGiveRbpToAVariable) {
  EXPECT_THAT(diagnosticsOf("options abi=win64\nfunc g(a: i64x4) {}\nfunc f(x: i32) {\n y @rbp = add x, 1\n call "
                            "g([1, 2, 3, 4])\n print y\n}"),
              ElementsAre(testing::HasSubstr("needs that register")));
}

TEST(VectorFrames, TheRuntimeFindsItsWayThroughRealignedFrames) {
  const std::string text = readProjectFile("tests/regressions/code/realigned.sir");
  for (const std::string_view abi : {"sysv", "win64"}) {
    for (const std::string_view others : {"opt=1", "opt=2 regs=4 stress=gc", "locals=stack"}) {
      const auto compilation = compile(fmt::format("{}options abi={} {}\n", text, abi, others));
      ASSERT_TRUE(compilation->recordOf(*compilation->program().functionNamed("holds")).realignsStack);
      for (const claims::Test& test : compilation->claims().tests) {
        EXPECT_EQ(behaviourOf(Engine::Stepper, compilation, test.call),
                  behaviourOf(Engine::Interpreter, compilation, test.call))
            << abi << " " << others << ": " << describe(*compilation, test.call);
      }
    }
  }
}

TEST(VectorDebugging, NamesAnAddressAndFindsTheCopyThatItPointsAt) {
  const auto compilation = compile(kByAddress);
  const std::vector<std::string> arguments = {"[1, 2, 3, 4]"};
  inspect::Watching run(compilation, "outer", arguments);
  std::vector<std::string> copies;
  for (; !run.now().outcome(); run.step()) {
    if (run.now().registers().rip != compilation->addressOf(FunctionId{4})) continue;
    const size_t call = run.state().activations().size() - 1;
    const inspect::RegisterState third = inspect::registersIn(run.state())[static_cast<size_t>(Reg::R9)];
    EXPECT_EQ(render::textOf(third.owners), "&p");
    EXPECT_EQ(third.bits[0] % 32, 0U);
    EXPECT_EQ(render::textOf(run.debugger.stackFrameOf(call).incoming.back().owners), "&q");
    for (const inspect::SlotState& slot : run.debugger.stackFrameOf(call - 1).slots) {
      if (slot.address == third.bits[0]) copies.push_back(valueText(inspect::bitsOf(run.state(), slot), Type::I64x4));
    }
  }
  EXPECT_THAT(copies, ElementsAre("[1, 2, 3, 4]", "[5, 6, 7, 8]"));
}

TEST(VectorDebugging, ShowsASpilledVectorAndItsRegisterAsLanes) {
  const auto compilation = front::compile(keptAcrossCall(Type::I64x4));
  const std::vector<std::string> arguments = {"[1, 2, 3, 4]", "[10, 20, 30, -40]"};
  inspect::Watching run(compilation, "f", arguments);
  const inspect::RegisterState second = inspect::registersIn(run.state())[static_cast<size_t>(Reg::Xmm1)];
  EXPECT_THAT(render::laneTexts(second.bits, second.type, false), ElementsAre("10", "20", "30", "-40"));

  while (run.state().frames().size() == 1) run.step();
  std::vector<std::string> spilled;
  for (const inspect::SlotState& slot : run.debugger.stackFrameOf(0).slots) {
    if (slot.owners.empty()) continue;
    spilled.push_back(render::textOf(slot.owners) + " = " + valueText(inspect::bitsOf(run.state(), slot), slot.type));
  }
  EXPECT_THAT(spilled, ElementsAre("v = [11, 22, 33, -36]"));
  EXPECT_THAT(render::laneTexts({0b101}, Type::M8, false), ElementsAre("1", "0", "1", "0", "0", "0", "0", "0"));
}

}  // namespace
}  // namespace spillway
