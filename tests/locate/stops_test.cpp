#include <gmock/gmock.h>

#include "core/inspect/run/tracer.h"
#include "shell/fuzz/trace_oracle.h"
#include "tests/locate/table.h"

namespace spillway::locate {
namespace {

using testing::IsEmpty;
using testing::SizeIs;

/// How often the first test's run stops on a line. The oracle must agree with all of its trace.
int countStops(const Table& table, uint32_t line) {
  const Call& call = table.compilation->claims().tests[0].call;
  EXPECT_EQ(fuzz::checkTrace(table.compilation, call).fault, "");
  inspect::Tracer tracer(table.compilation, call, {line});
  int count = 0;
  while (tracer.advance(UINT32_MAX)) ++count;
  return count;
}

TEST(Stopping, IsNeverOnALineWithoutCode) {
  const Table table(R"(func f(n: i32) {
  copy = n
  six = mul 2, 3
  jump end
end:
  print copy, six
}
options opt=2)");
  for (const uint32_t line : {2, 3, 4}) EXPECT_THAT(table.stopsOn(line), IsEmpty()) << line;
  EXPECT_THAT(table.stopsOn(6), SizeIs(1));
}

TEST(Stopping, IsInEveryCopyOfALineThatHasCodeInAny) {
  const Table table(R"(class C { v: i32 }
func fill(p: C, x: i32) {
  y = add x, x
  set p, v, y
}
func f() {
  p = new C
  call fill(p, 3)
  call fill(p, 4)
  print "done"
}
test f()
options opt=2)");
  EXPECT_EQ(countStops(table, 3), 2);
  EXPECT_EQ(countStops(table, 4), 2);
  EXPECT_EQ(table.where("y", 4, 1), "constant 8");
}

TEST(Stopping, IsOnceForACallWhoseCalleeStartsWithALoop) {
  const Table table(R"(func drain(n: i32) -> i32 {
again:
  n = ushr n, 1
  br n, again, done
done:
  ret n
}
func f(n: i32) -> i32 {
  n = call drain(n)
  ret n
}
test f(9)
options opt=2)");
  ASSERT_THAT(table.stopsOn(9), SizeIs(1));
  EXPECT_EQ(table.stopsOn(9)[0].instruction, table.stopsOn(3)[0].instruction);
  EXPECT_EQ(countStops(table, 9), 1);
  EXPECT_EQ(countStops(table, 3), 4);
}

constexpr const char* kHoisting = R"(class C { v: i32 }
func f(p: C, n: i32) {
  i = 0
again:
  i = add i, 1
  square = mul n, n
  set p, v, square
  more = lt i, n
  br more, again, done
done:
}
test f(null, 3) traps null
options opt=2)";

TEST(Stopping, IsAheadForHoistedCodeAndShowsOnlyWhatIsSure) {
  const Table table(kHoisting);
  ASSERT_THAT(table.stopsOn(6), SizeIs(1));
  EXPECT_TRUE(table.stopsOn(6)[0].isAhead);
  EXPECT_EQ(table.where("n", 6), "rsi");
  EXPECT_EQ(table.where("i", 6), "gone");
}

TEST(Stopping, IsInTurnForALineWhoseCheckAloneIsHoisted) {
  const Table table(kHoisting);
  ASSERT_THAT(table.stopsOn(7), testing::Not(IsEmpty()));
  for (const object::Stop& stop : table.stopsOn(7)) EXPECT_FALSE(stop.isAhead);
}

}  // namespace
}  // namespace spillway::locate
