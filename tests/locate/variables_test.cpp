#include "core/inspect/run/variables.h"

#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/inspect/run/tracer.h"
#include "tests/locate/table.h"

namespace spillway::locate {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Whereabouts, OfACopyAreThoseOfItsValueUntilThatIsOverwritten) {
  const Table table(R"(func f(n: i32) -> i32 {
  old = n
  ten = 10
  n = mul n, n
  n = add n, ten
  ret n
})");
  EXPECT_EQ(table.where("old", 4), "rdi");
  EXPECT_EQ(table.where("n", 4), "rdi");
  EXPECT_EQ(table.where("ten", 4), "constant 10");
  EXPECT_EQ(table.where("old", 6), "gone");
}

TEST(Whereabouts, AreWhatAllPathsAgreeOn) {
  const Table table(R"(func f(c: i32, a: i32, b: i32) {
  br c, one, other
one:
  print 1
  some = 1
  dead = a
  twin = a
  live = a
  jump end
other:
  dead = 7
  twin = b
  live = b
end:
  print live
})");
  EXPECT_EQ(table.where("some", 2), "unassigned");
  EXPECT_EQ(table.where("some", 15), "perhaps unassigned");
  EXPECT_EQ(table.where("dead", 15), "gone");
  EXPECT_THAT(table.where("live", 15), StartsWith("r"));
  EXPECT_EQ(table.where("twin", 15), table.where("live", 15));
}

TEST(Whereabouts, LoseADeadReferenceAtACollectionButNotADeadNumber) {
  const Table table(R"(class C { v: i32 }
func f(junk: C, n: i32) {
  print "before"
  collect
  print "after"
}
options locals=stack)");
  EXPECT_THAT(table.where("junk", 4), HasSubstr("slot"));
  EXPECT_EQ(table.where("junk", 5), "gone");
  EXPECT_THAT(table.where("n", 5), HasSubstr("slot"));
}

TEST(Whereabouts, KeepTheOperandOfAWideningMultiplication) {
  const Table table(R"(func f(n: i64) {
  r = urem n, 6
  print n, r
}
options opt=2)");
  EXPECT_EQ(table.where("n", 3), "rdi");
}

TEST(Whereabouts, OfAMergedLoadAreInMemory) {
  const Table table(R"(func f(a: i32[], s: i32, i: i32) -> i32 {
  x = load a, i
  s = add s, x
  ret s
})");
  EXPECT_EQ(table.where("x", 3), "memory +24");
}

TEST(Whereabouts, OfAVectorsLiteralOutliveItsRegister) {
  const Table table(R"(func g() noinline {
}
func f() {
  v: i64x2 = [7, 8]
  call g()
  print "done"
}
options opt=0)");
  EXPECT_EQ(table.where("v", 5), "xmm0");
  EXPECT_EQ(table.where("v", 6), "constant 7");
}

TEST(Whereabouts, OfAnObjectThatIsNeverMadeAreVirtual) {
  const Table table(R"(class C { v: i32 }
func f(n: i32) {
  p = new C
  set p, v, n
  print n
}
options opt=2)");
  EXPECT_EQ(table.where("p", 5), "virtual");
}

TEST(Whereabouts, AreEachInlinedCallsOwnFromItsHeaderOn) {
  const Table table(R"(func say(x: i32) {
  print x
}
func f(a: i32) {
  call say(a)
  call say(4)
}
options opt=2)");
  EXPECT_EQ(table.where("x", 1, 0), "rdi");
  EXPECT_EQ(table.where("x", 2, 0), "rdi");
  EXPECT_EQ(table.where("x", 2, 1), "constant 4");
}

/// Each round moves a value one variable on, so what is known takes as many looks to settle as there are variables.
std::string shiftingLoop(int count) {
  std::string text = "func f(x: i32) {\n";
  for (int i = 0; i <= count; ++i) text += fmt::format("v{} = 0\n", i);
  text += "loop:\n";
  for (int i = 0; i < count; ++i) text += fmt::format("v{} = v{}\n", i, i + 1);
  return text + fmt::format("v{0} = x\nprint v0, v{1}\nx = sub x, 1\nbr x, loop, end\nend:\n}}\ntest f(3)\n", count,
                            count - 1);
}

TEST(Chronicle, GrowsLinearlyAndStaysTrueWhereALoopIsSlowToSettle) {
  const auto sizeOf = [](const Table& table) {
    const object::Chronicle& chronicle = table.locations.chronicle;
    return chronicle.values.size() + chronicle.bindings.changeCount() + chronicle.holdings.changeCount();
  };
  constexpr uint32_t kCount = 500;
  const Table large(shiftingLoop(kCount));
  EXPECT_LT(sizeOf(large), 15 * sizeOf(Table(shiftingLoop(kCount / 10))));

  constexpr uint32_t kPrintLine = 2 * kCount + 5;
  inspect::Tracer tracer(large.compilation, large.compilation->claims().tests[0].call, {kPrintLine});
  std::vector<uint64_t> shown;
  while (const std::optional<inspect::RunState> state = tracer.advance(UINT32_MAX)) {
    for (const inspect::VariableState& each : inspect::variablesIn(*state, 0)) {
      if (each.declared->name == "v499" && each.isHeld()) shown.push_back(each.value.bits[0]);
    }
  }
  EXPECT_THAT(shown, testing::ElementsAre(0, 3, 2));
}

}  // namespace
}  // namespace spillway::locate
