#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/debug/debugger.h"
#include "core/ir/vector_literal.h"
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
  for (auto number = static_cast<uint32_t>(Type::F32); number < kKindCount; ++number) {
    const Type type{number};
    EXPECT_THAT(reportOnLast(keptAcrossCall(type)).frame.slots,
                Contains(AllOf(Field(&SlotReport::role, SlotRole::Spill),
                               Field(&SlotReport::kind, nameOf(kindOf(type))), Field(&SlotReport::size, sizeOf(type)))))
        << nameOf(type);
  }
}

TEST(VectorFrames, Win64KeepsSixteenBytesInASavedRegisterAndNoMore) {
  const auto isSaved = Field(&SlotReport::role, SlotRole::SavedRegister);
  EXPECT_THAT(reportOnLast(keptAcrossCall(Type::I32x4, "win64")).frame.slots,
              Contains(AllOf(isSaved, Field(&SlotReport::values, ElementsAre("xmm6")))));
  EXPECT_THAT(reportOnLast(keptAcrossCall(Type::I32x8, "win64")).frame.slots, Not(Contains(isSaved)));
}

TEST(VectorFrames, ReportsNameTheRegisterOfTheValuesSize) {
  const FunctionReport report =
      reportOnLast("options cpu=v4\nfunc f(a: i8x4, b: f32x8, m: m16, c: i8x64) -> f32x8 {\n  ret b\n}");
  std::vector<std::string> places;
  for (const auto& parameter : report.parameters) places.push_back(parameter.location);
  EXPECT_THAT(places, ElementsAre("xmm0", "ymm1", "rdi", "zmm2"));
  EXPECT_EQ(report.result, "ymm0");
}

TEST(VectorDebugging, ShowsASpilledVectorAndItsRegisterAsLanes) {
  const auto compilation = Compilation::of(keptAcrossCall(Type::I64x4), {.keepStages = true});
  const std::vector<std::string> arguments = {"[1, 2, 3, 4]", "[10, 20, 30, -40]"};
  debug::Debugger debugger(compilation, *parseCall(*compilation, "f", arguments));
  const debug::RegisterState second = debugger.registers()[static_cast<size_t>(Reg::Xmm1)];
  ASSERT_TRUE(second.owner);
  EXPECT_THAT(debug::laneTexts(second.whole, second.owner->type, false), ElementsAre("10", "20", "30", "-40"));

  for (uint64_t step = 1; debugger.frameCount() == 1; ++step) {
    debugger.timeline().seek(step);
    debugger.timeline().work(UINT64_MAX);
  }
  std::vector<std::string> spilled;
  for (const debug::SlotState& slot : debugger.frameAt(0).slots) {
    if (slot.owner) spilled.push_back(slot.owner->name + " = " + valueText(debugger.bitsOf(slot), slot.owner->type));
  }
  EXPECT_THAT(spilled, ElementsAre("v = [11, 22, 33, -36]"));
  EXPECT_THAT(debug::laneTexts({0b101}, Type::M8, false), ElementsAre("1", "0", "1", "0", "0", "0", "0", "0"));
}

}  // namespace
}  // namespace spillway
