// Slots, pointers and data, as they are shown.

#include <string>

#include <gmock/gmock.h>

#include "core/inspect/code/frame_report.h"
#include "core/render/items.h"
#include "core/render/views.h"
#include "tests/inspect/watching.h"

namespace spillway::inspect::raw_memory {
namespace {

using testing::HasSubstr;
using testing_support::compile;

constexpr const char* kSlots = R"(func f(n: i32) {
  plain = slot i16[2]
  wide = slot i16[2] align 64
  grown = slot i16[n]
  p = offset (addr plain), 2
  call poke(p, (addr wide), (offset (addr grown), 4))
  print 1
  release grown
  print 2
}
func poke(a: ptr, b: ptr, c: ptr) noinline {
  write a, (i16: 1)
  write b, (i16: 2)
  write c, (i16: 3)
}
options )";

class RawSlots : public testing::TestWithParam<std::string> {};

TEST_P(RawSlots, AreShownAsAPointerHasLeftThem) {
  Watching run(kSlots + GetParam(), "f", {"3"});
  run.runTo(13);
  EXPECT_EQ(run.valueOf("plain", 1), "[0, 1]");
  EXPECT_EQ(run.valueOf("wide", 1), "[0, 0]");
  run.runTo(7);
  EXPECT_EQ(run.valueOf("wide"), "[2, 0]");
  EXPECT_EQ(run.valueOf("grown"), "[0, 0, 3]");
  EXPECT_EQ(run.variable("wide").locations.at(0).address % 64, 0U);
  run.runTo(9);
  EXPECT_FALSE(run.variable("grown").isHeld());
  EXPECT_EQ(run.valueOf("plain"), "[0, 1]");
}

INSTANTIATE_TEST_SUITE_P(Options, RawSlots, testing::Values("opt=0", "opt=2", "locals=stack abi=win64"));

TEST(Pointers, ThatAreFoldedIntoAddressesAreStillKnown) {
  Watching run(R"(data cells: i32[4]
func f(i: i64) {
  a = slot i32[4]
  p = offset (addr a), 8
  q = offset (addr cells), 4
  r = offset p, i
  write p, 1
  write r, (i8: 1)
  write q, (i32: read (offset (addr a), i))
})",
               "f", {"4"});
  run.runTo(8);
  EXPECT_EQ(run.variable("r").value.bits[0], run.variable("a").locations.at(0).address + 12);
  EXPECT_EQ(run.variable("p").value.bits[0], run.variable("a").locations.at(0).address + 8);
  EXPECT_EQ(run.variable("q").value.bits[0], run.state().compilation().addressOf(DataId{0}) + 4);
}

TEST(Pointers, ToASymbolOutliveTheirRegisters) {
  Watching run("data cell: i8\nfunc f() {\n p = addr cell\n print (i64: bitcast p)\n print 1\n call puts(p)\n}", "f",
               {});
  run.runTo(6);
  EXPECT_EQ(run.variable("p").value.bits[0], run.state().compilation().addressOf(DataId{0}));
}

TEST(RawSlot, ThatHasBecomeValuesIsGone) {
  Watching run("func f(x: i32) {\n a = slot i32\n write (addr a), x\n print (load a, 0)\n release a\n print x\n}", "f",
               {"5"});
  for (const uint32_t line : {4, 6}) {
    run.runTo(line);
    EXPECT_EQ(run.variable("a").presence, Presence::Gone);
  }
}

TEST(RawSlot, StaysReleasedWhenTheInterpreterTakesOver) {
  Watching run("func f() {\n a = slot i32\n p = addr a\n release a\n deopt\n print 1\n}", "f", {});
  EXPECT_EQ(run.runTo(6), "6i");
  EXPECT_FALSE(run.variable("a").isHeld());
}

TEST(RawSlot, HasItsReasonInTheFrameMap) {
  const std::string view = textOf(render::View::Frame, *compile(kSlots + std::string("opt=1")), FunctionId{0});
  EXPECT_THAT(view, HasSubstr("56  aligned_array   QWORD   wide"));
  EXPECT_THAT(view, HasSubstr("24  array_record    QWORD   grown"));
}

TEST(DataView, HasEachItemsLayoutAndFirstValue) {
  const auto compilation = compile(R"(struct Node { tag: i8, next: ptr, weight: f32 }
data buffer: i8[40] align 32
data nodes: Node[1] = [{7, (offset name, 1), 2.5}]
const name = "ab"
func f() -> ptr {
  ret (addr name)
})");
  const std::string name =
      "const name at 0x200030000000: 3 bytes, aligned to 1\n  +0          3                  i8[3]     \"ab\", then 1 "
      "zero\n";
  EXPECT_EQ(render::itemsView(*compilation, FunctionId{0}), name);
  EXPECT_EQ(render::itemsView(*compilation), name + R"(data nodes at 0x200040000000: 24 bytes, aligned to 8
  +0          1  [0].tag         i8        7
  +1          7  padding
  +8          8  [0].next        ptr       &name+1
  +16         4  [0].weight      f32       2.5
  +20         4  padding
data buffer at 0x200040000020: 40 bytes, aligned to 32
  +0         40                  i8[40]    zeros
)");
}

}  // namespace
}  // namespace spillway::inspect::raw_memory
