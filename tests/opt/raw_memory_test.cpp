// What the optimiser knows of raw memory. That it keeps the meaning is for tests/regressions/meaning.

#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/compile.h"

namespace spillway::opt::raw_memory {
namespace {

using namespace testing_support;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kSurroundings = R"(
class Box { v: i32 }
data one: i32[4]
data two: i32[4]
const fixed: i32[2] = [7, 8]
const table: ptr[1] = [triple]
func triple(x: i32) -> i32 {
  ret (mul x, 3)
}
func keep(p: ptr) noinline {
}
func sets_two() noinline {
  write (offset (addr two), 4), 1
}
func sets_its_own(i: i64) noinline {
  own = slot i32[4]
  write (offset (addr own), i), 1
}
func sets_any(p: ptr) noinline {
  write p, 1
}
func f(p: ptr, q: ptr, i: i64, n: i32, box: Box) {
)";

std::vector<std::string> remarksOn(const std::string& body, const std::string& options = "opt=2") {
  std::vector<std::string> remarks;
  for (const Remark& remark : reportOnLast(fmt::format("options {}{}{}\n}}\n", options, kSurroundings, body)).remarks)
    remarks.push_back(remark.text);
  return remarks;
}

/// Whether what has been read at `place` is known after `between`. Only `seen` of the slots escapes.
bool isKnownAfter(const std::string& place, const std::string& between) {
  const std::vector<std::string> remarks =
      remarksOn(fmt::format("hidden = slot i32[4] unset\nseen = slot i32[4] unset\nwrite (offset (addr hidden), i), "
                            "n\ncall keep((addr seen))\n"
                            "x: i32 = read {0}\n{1}\ny: i32 = read {0}\nprint x, y",
                            place, between));
  return testing::Value(remarks, Contains("load removed: its value is known"));
}

TEST(Aliases, OffsetsFromOneBaseAreApartUnlessTheyOverlap) {
  EXPECT_TRUE(isKnownAfter("p", "write (offset p, 4), 1\nwrite (offset p, -4), 1\nfill (offset p, 4), 0, 100"));
  EXPECT_FALSE(isKnownAfter("p", "write (offset p, 3), (i8: 1)"));
  EXPECT_FALSE(isKnownAfter("p", "write (offset p, -4), (i64: 1)"));
  EXPECT_FALSE(isKnownAfter("(offset p, 400)", "copy p, q, i"));
  EXPECT_TRUE(isKnownAfter("(offset p, (mul i, 4))", "write (offset p, (shl (add i, 1), 2)), 1"));
  EXPECT_FALSE(isKnownAfter("p", "write (offset p, i), 1"));
}

TEST(Aliases, TypesPlayNoPart) { EXPECT_FALSE(isKnownAfter("p", "write q, (f64: 1)")); }

TEST(Aliases, ObjectsAreApart) {
  EXPECT_TRUE(isKnownAfter("(addr one)", "write (offset (addr two), i), 1\nwrite (offset (addr seen), i), 1"));
  EXPECT_FALSE(isKnownAfter("(addr one)", "write p, 1"));
  EXPECT_TRUE(isKnownAfter("(addr seen)", "write p, 1")) << "an argument is older than the slot";
  EXPECT_FALSE(isKnownAfter("(addr seen)", "write (ptr: read p), 1"));
  EXPECT_TRUE(isKnownAfter("(addr hidden)", "write (ptr: read p), 1\ncall sets_any(q)"));
  EXPECT_TRUE(isKnownAfter("p", "set box, v, 1\nlock box\nunlock\ncollect"));
}

TEST(Aliases, ACallWritesWhatItsCalleesCanReach) {
  EXPECT_TRUE(isKnownAfter("(addr one)", "call sets_two()\ncall sets_its_own(i)\ncall putchar(10)"));
  EXPECT_FALSE(isKnownAfter("(addr two)", "call sets_two()"));
  EXPECT_FALSE(isKnownAfter("p", "call sets_two()"));
  EXPECT_FALSE(isKnownAfter("(addr one)", "call sets_any(q)"));
  EXPECT_FALSE(isKnownAfter("(addr seen)", "call memset(q, 0, 4)"));
  EXPECT_FALSE(isKnownAfter("(addr one)", "call *q()"));
}

TEST(Aliases, AValueIsKnownPastBranchesAndLoopsThatWriteElsewhere) {
  const auto inBranchInLoop = [](const std::string& write) {
    return fmt::format("again:\nbr (and n, 1), skip\n{}\nskip:\nn = sub n, 1\nbr n, again", write);
  };
  EXPECT_TRUE(isKnownAfter("p", inBranchInLoop("write (offset p, 4), n")));
  EXPECT_FALSE(isKnownAfter("p", inBranchInLoop("write q, n")));
}

TEST(Aliases, AVolatileReadIsNeverKnown) { EXPECT_FALSE(isKnownAfter("volatile p", "")); }

TEST(ConstantData, FoldsWithinItsBoundsAndNamesACallee) {
  EXPECT_THAT(remarksOn("print (i32: read (offset (addr fixed), 4))"), Contains("load removed: fixed is constant"));
  EXPECT_THAT(remarksOn("print (i32: read (offset (addr fixed), 5))"), Not(Contains(HasSubstr("removed"))));
  EXPECT_THAT(remarksOn("print (i32: read (addr table))"), Not(Contains(HasSubstr("removed"))));
  EXPECT_THAT(remarksOn("g: ptr = read (addr table)\ny: i32 = call *g(n)"), Contains(HasSubstr("(triple)")));
}

std::vector<std::string> remarksOnLoop(const std::string& body) {
  return remarksOn(fmt::format("total = 0\nagain:\n{}\nn = sub n, 1\nbr n, again\nprint total", body));
}

TEST(RawHoisting, MovesAReadThatNothingWritesAndThatCannotNewlyFault) {
  const auto isHoisted = Contains(HasSubstr("hoisted out of the loop"));
  EXPECT_THAT(remarksOnLoop("write (offset p, 4), (add n, (i32: read p))"), isHoisted);
  EXPECT_THAT(remarksOnLoop("write q, (add n, (i32: read p))"),
              Contains(HasSubstr("kept in the loop: the write on line")));
  const std::string sometimes = "br (and n, 1), skip\ntotal = add total, (i32: read {})\nskip:";
  EXPECT_THAT(remarksOnLoop(fmt::format(fmt::runtime(sometimes), "(addr one)")), isHoisted);
  for (const char* place : {"p", "(offset (addr one), 16)"})
    EXPECT_THAT(remarksOnLoop(fmt::format(fmt::runtime(sometimes), place)), Contains(HasSubstr("it might fault")));
}

TEST(SlotPromotion, SaysWhyASlotStays) {
  const auto remarksOnUse = [](const std::string& use, const std::string& options = "opt=1") {
    return remarksOn("a = slot i32[2]\nat = addr a\nwrite at, n\n" + use, options);
  };
  const auto isRemoved = Contains("slot removed: its address does not escape");
  EXPECT_THAT(remarksOnUse("copy q, at, 8\nfill at, 1, 4\nprint (load a, 1)\nrelease a"), isRemoved);
  EXPECT_THAT(remarksOnUse("", "locals=stack"), Not(isRemoved));
  const std::pair<const char*, const char*> obstacles[] = {
      {"call keep(at)", "passed to or from a call"},
      {"write p, at", "its address is stored"},
      {"write (offset at, i), n", "not a constant"},
      {"write (offset at, 8), n", "out of its bounds"},
      {"print (i8: read at)", "overlap"},
      {"fill (offset at, 2), 0, 4", "overlap"},
      {"write volatile at, n", "volatile"},
      {"guard n, failed\nfailed:", "frame state"},
  };
  for (const auto& [use, reason] : obstacles) EXPECT_THAT(remarksOnUse(use), Contains(HasSubstr(reason))) << use;
}

TEST(SlotPromotion, FollowsInliningAndLetsItHappen) {
  const std::vector<std::string> listing = listingOf(R"(options opt=2
func set(p: ptr, x: i32) {
  write p, x
}
func same(x: i32) -> i32 {
  a = slot i32
  write (addr a), x
  ret (load a, 0)
}
func f(x: i32) -> i32 {
  a = slot i32 unset
  call set((addr a), (call same(x)))
  ret (load a, 0)
})");
  EXPECT_THAT(listing, testing::ElementsAre("mov eax, edi", "ret"));
}

TEST(CheckRemoval, ProvesAnIndexIntoASlotOfRunTimeLength) {
  EXPECT_THAT(remarksOn("a = slot i32[n]\nk = 0\nagain:\nbr (ge k, (len a)), done\nstore a, k, k\nk = add k, 1\n"
                        "jump again\ndone:"),
              Contains("bounds check removed: it is proven in range"));
}

}  // namespace
}  // namespace spillway::opt::raw_memory
