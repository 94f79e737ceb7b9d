#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/inspect/run/heap_view.h"
#include "core/inspect/run/state_tables.h"
#include "tests/support/compile.h"

namespace spillway::inspect {
namespace {

using stepper::Direction;
using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

// `middle` fails its guard, so the interpreter stands between two compiled frames.
constexpr std::string_view kSandwich = R"(class Box { v: i32, next: Box }
func top(n: i32) -> i32 {
  kept = new Box
  set kept, v, 40
  r = call middle(kept, n) catch caught
  v = get kept, v
  r = add r, v
  ret r
caught(e: Box):
  v = get e, v
  ret v
}
func middle(b: Box, n: i32) -> i32 noinline {
  lock b
  guard 0, rare
  unlock
  ret 0
rare:
  r = call bottom(n)
  unlock
  ret r
}
func bottom(n: i32) -> i32 noinline {
  junk = new i32[n]
  e = new Box
  set e, v, n
  collect
  br n, fine, bad
fine:
  n = get e, v
  ret n
bad:
  throw e
}
)";

class Watching {
 public:
  Watching(const std::string& text, std::string_view function, const std::vector<std::string>& arguments)
      : Watching(testing_support::compile(text), function, arguments) {}
  Watching(const std::shared_ptr<const Compilation>& compilation, std::string_view function,
           const std::vector<std::string>& arguments)
      : debugger(compilation, *parseCall(*compilation, function, arguments)) {}

  const stepper::Machine& now() const { return debugger.timeline().now(); }

  void settle() {
    while (!debugger.timeline().work(1000)) continue;
  }

  void step(Direction direction = Direction::Forwards) {
    debugger.timeline().stepInto(direction);
    settle();
  }

  void seek(Counter counter, Direction direction = Direction::Forwards) {
    debugger.seekCount(counter, direction);
    settle();
  }

  void stepOut(Direction direction) {
    debugger.stepOut(direction);
    settle();
  }

  /// Each frame as its line, with an `i` if it is interpreted.
  std::string chain() const {
    std::vector<std::string> frames;
    for (size_t depth = 0; depth < debugger.frameCount(); ++depth) {
      const Place place = debugger.placeOf(depth);
      frames.push_back(fmt::format("{}{}", place.line, place.isInterpreted ? "i" : ""));
    }
    return fmt::format("{}", fmt::join(frames, " "));
  }

  std::vector<std::string> valuesAt(size_t depth) const {
    std::vector<std::string> texts;
    for (const InterpretedValue& value : debugger.frameAt(depth).values)
      texts.push_back(
          fmt::format("{} = {}", value.owner ? value.owner->name : nameOf(value.part), debugger.textOf(value)));
    return texts;
  }

  std::vector<std::string> stateAt(SafepointRef at, StateSource source) const {
    const StateTables state =
        tablesOf(inspect::reportOnSafepoints(debugger.compilation(), at.function)[at.number], at.function, debugger);
    EXPECT_EQ(state.source, source);
    std::vector<std::string> texts;
    for (const StateTable& table : state.tables) {
      for (const StateRow& row : table.rows)
        texts.push_back(
            fmt::format("{} {} {} = {}", table.title, row.part, row.part == "lock" ? "" : row.name, row.value));
    }
    return texts;
  }

  Debugger debugger;
};

TEST(MixedFrames, ShowsTheInterpreterBetweenCompiledFrames) {
  Watching run(std::string(kSandwich), "top", {"2"});
  run.seek(Counter::Collections);
  EXPECT_EQ(run.chain(), "5 19i 28");
  EXPECT_THAT(run.valuesAt(1), ElementsAre(testing::StartsWith("lock = Box @")));
  const SlotState returnSlot = run.debugger.frameAt(2).slots.back();
  EXPECT_EQ(run.debugger.describeCodeAddress(run.debugger.cellOf(returnSlot).bits), "the interpreter");

  run.stepOut(Direction::Forwards);
  EXPECT_EQ(run.chain(), "5 20i");
  EXPECT_THAT(run.valuesAt(1), Contains("r = 2"));
  run.stepOut(Direction::Backwards);
  EXPECT_EQ(run.chain(), "5");
}

TEST(MixedFrames, FollowsAThrowThroughThemAll) {
  Watching run(std::string(kSandwich), "top", {"0"});
  run.seek(Counter::Collections);
  while (!run.now().vm().isInterpreting()) run.step();
  std::vector<std::string> chains;
  for (; !run.now().outcome(); run.step())
    chains.push_back(run.chain() + (justDeoptimised(run.debugger) ? " new" : ""));
  EXPECT_THAT(chains, ElementsAre("5 19i 33i new", "5 19i", "5i new", "10i", "11i"));
  EXPECT_EQ(run.debugger.frameCount(), 0U);
}

TEST(MixedFrames, AreKeptByAThrowThatNothingCatches) {
  Watching run(std::string(kSandwich), "bottom", {"0"});
  while (!run.now().outcome()) run.step();
  EXPECT_EQ(run.now().outcome()->trap, Trap::Uncaught);
  EXPECT_EQ(run.chain(), "33i");
}

TEST(MixedFrames, StopsAtALineThatOnlyTheInterpreterRuns) {
  Watching run(std::string(kSandwich), "top", {"2"});
  EXPECT_EQ(firstStoppingLineFrom(run.debugger.compilation(), 18), 19U);
  EXPECT_THAT(arrivalsAt(run.debugger.compilation(), 19), IsEmpty());
  run.debugger.setBreakpoints({}, {19});
  run.debugger.timeline().run(Direction::Forwards);
  run.settle();
  EXPECT_EQ(run.chain(), "5 19i");
  run.debugger.timeline().stepOver(Direction::Forwards);
  run.settle();
  EXPECT_EQ(run.chain(), "5 20i");
}

TEST(StateTables, HaveTheSameValuesOnBothSidesOfADeoptimisation) {
  for (const std::string options : {"", "options regs=4", "options locals=stack", "options abi=win64 opt=0"}) {
    Watching run(std::string(kSandwich) + options, "top", {"2"});
    run.seek(Counter::Deopts);
    const SafepointRef at = *justDeoptimised(run.debugger);
    const std::vector<std::string> after = run.stateAt(at, StateSource::Interpreter);
    EXPECT_THAT(after, testing::IsSupersetOf({"middle local n = 2", "middle stack 0 = 0", "middle lock  = Box @0"}))
        << options;
    run.step(Direction::Backwards);
    EXPECT_FALSE(justDeoptimised(run.debugger));
    EXPECT_EQ(run.stateAt(at, StateSource::Machine), after) << options;
  }
}

std::vector<std::string> objectsIn(const HeapView& heap) {
  std::vector<std::string> texts;
  for (const HeapEntry& entry : heap.entries)
    texts.push_back(
        fmt::format("{}{}", entry.name, entry.movedFrom ? " from " + heapAddressText(*entry.movedFrom) : ""));
  return texts;
}

TEST(HeapViews, ShowWhatACollectionMovesAndWhatItLeaves) {
  Watching run(std::string(kSandwich), "top", {"2"});
  run.seek(Counter::Collections);
  const HeapView after(run.debugger);
  EXPECT_THAT(objectsIn(after), testing::UnorderedElementsAre("Box from @0", "Box from @40"));
  EXPECT_EQ(justCollected(run.debugger)->bytesBefore - justCollected(run.debugger)->bytesAfter, 32U);

  run.seek(Counter::Collections, Direction::Backwards);
  const HeapView before(run.debugger);
  EXPECT_THAT(objectsIn(before), ElementsAre("Box", "i32[2]", "Box"));
  EXPECT_EQ(before.entries[0].header[0].value, "1") << "it is locked";
  EXPECT_NE(before.start, after.start);
}

TEST(HeapViews, TileTheHeapAtEveryStepAndNameTheRoots) {
  for (const std::string options :
       {"", "options stress=gc", "options regs=4 tlab=64", "options locals=stack stress=gc"}) {
    Watching run(std::string(kSandwich) + options, "top", {"2"});
    std::set<std::string> names;
    for (; !run.now().outcome(); run.step()) {
      const HeapView heap(run.debugger);
      uint64_t next = heap.start;
      for (const HeapEntry& entry : heap.entries) EXPECT_EQ(std::exchange(next, next + entry.size), entry.address);
      EXPECT_EQ(next, heap.top);
      for (const HeapRoot& root : heap.roots) {
        ASSERT_TRUE(heap.find(root.target));
        names.insert(root.name + ": " + heap.entries[*heap.find(root.target)].name);
      }
    }
    EXPECT_THAT(names, testing::IsSupersetOf({"kept: Box", "e: Box"})) << options;
  }
}

TEST(HeapViews, ShowTheStartOfALongListAndItsHead) {
  Watching run(R"(class N { next: N }
func f(n: i32) {
  head: N = null
more:
  node = new N
  set node, next, head
  head = node
  n = sub n, 1
  br n, more, done
done:
  collect
  lock head
  unlock
})",
               "f", {"5000"});
  run.seek(Counter::Collections);
  run.step(Direction::Backwards);
  const HeapView heap(run.debugger);
  ASSERT_LT(heap.entries.size(), 200U);
  EXPECT_EQ(heap.entries.end()[-2].is, HeapEntry::Is::Omitted);
  EXPECT_EQ(heap.entries.back().address, heap.roots.at(0).target);
  EXPECT_EQ(heap.entries.back().fields.at(0).target, heap.entries.back().address - 24);
}

}  // namespace

}  // namespace spillway::inspect
