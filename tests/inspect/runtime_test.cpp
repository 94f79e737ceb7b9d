#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/inspect/run/heap_view.h"
#include "core/inspect/run/runtime_events.h"
#include "core/render/state_tables.h"
#include "tests/inspect/watching.h"

namespace spillway::inspect {
namespace {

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

std::vector<std::string> interpretersValues(const Watching& run, size_t depth) {
  std::vector<std::string> texts;
  for (const InterpretedValue& each : interpretersValuesIn(run.state(), depth))
    texts.push_back(fmt::format("{} {}", render::nameOf(each.part), render::textOf(run.state(), each.value)));
  return texts;
}

std::vector<std::string> stateAt(const Watching& run, SafepointRef at, SafepointValues::Source source) {
  const SafepointReport safepoint = reportOnSafepoints(run.debugger.compilation(), at.call.function)[at.number];
  const SafepointValues values = valuesAt(safepoint, at.call.function, run.debugger).value();
  EXPECT_EQ(values.source, source);
  std::vector<std::string> texts;
  for (const render::StateTable& table : render::tablesOf(safepoint, values, run.state())) {
    for (const render::StateRow& row : table.rows)
      texts.push_back(
          fmt::format("{} {} {} = {}", table.title, row.part, row.part == "lock" ? "" : row.name, row.value));
  }
  return texts;
}

TEST(MixedFrames, ShowsTheInterpreterBetweenCompiledFrames) {
  Watching run(std::string(kSandwich), "top", {"2"});
  run.seek(Counter::Collections);
  EXPECT_EQ(run.chain(), "5 19i 28");
  EXPECT_THAT(interpretersValues(run, 1), ElementsAre(testing::StartsWith("lock Box @")));
  const SlotState returnSlot = run.slot(2, SlotRole::ReturnAddress);
  EXPECT_EQ(render::returnAddressText(run.state(), cellOf(run.state(), returnSlot).bits), "the interpreter");

  EXPECT_EQ(run.move(&Debugger::stepOut, Stride::Instruction), "5 20i");
  EXPECT_EQ(run.valueOf("r"), "2");
  EXPECT_EQ(run.move(&Debugger::stepOut, Stride::Instruction, Direction::Backwards), "5");
}

TEST(MixedFrames, FollowsAThrowThroughThemAll) {
  Watching run(std::string(kSandwich), "top", {"0"});
  run.seek(Counter::Collections);
  while (!run.now().vm().isInterpreting()) run.step();
  std::vector<std::string> chains;
  for (; !run.now().outcome(); run.step())
    chains.push_back(run.chain() + (justDeoptimised(run.debugger) ? " new" : ""));
  EXPECT_THAT(chains, ElementsAre("5 19i 33i new", "5 19i", "5i new", "10i", "11i"));
  EXPECT_THAT(run.state().frames(), IsEmpty());
}

TEST(MixedFrames, AreKeptByAThrowThatNothingCatches) {
  Watching run(std::string(kSandwich) + "func careless() {\n b = new Box\n call middle(b, 0)\n}", "careless", {});
  EXPECT_EQ(run.run(), "37 19i 33i");
  EXPECT_EQ(run.now().outcome()->trap, Trap::Uncaught);
  EXPECT_THAT(run.valueOf("e"), testing::StartsWith("Box @"));
}

TEST(MixedFrames, StopsAtALineThatOnlyTheInterpreterRuns) {
  Watching run(std::string(kSandwich), "top", {"2"});
  EXPECT_EQ(run.runTo(19), "5 19i");
  EXPECT_EQ(run.move(&Debugger::stepOver, Stride::Instruction), "5 20i");
}

TEST(StateTables, HaveTheSameValuesOnBothSidesOfADeoptimisation) {
  for (const std::string options : {"", "options regs=4", "options locals=stack", "options abi=win64 opt=0"}) {
    Watching run(std::string(kSandwich) + options, "top", {"2"});
    run.seek(Counter::Deopts);
    const SafepointRef at = *justDeoptimised(run.debugger);
    const std::vector<std::string> after = stateAt(run, at, SafepointValues::Source::Interpreter);
    EXPECT_THAT(after, testing::IsSupersetOf({"middle local n = 2", "middle stack 0 = 0", "middle lock  = Box @0"}))
        << options;
    run.step(Direction::Backwards);
    EXPECT_FALSE(justDeoptimised(run.debugger));
    EXPECT_EQ(stateAt(run, at, SafepointValues::Source::Machine), after) << options;
  }
}

std::vector<std::string> objectsIn(const HeapView& heap, const RunState& state) {
  std::vector<std::string> texts;
  for (const HeapEntry& entry : heap.entries)
    texts.push_back(fmt::format("{}{}", render::nameOf(state.program(), entry.object),
                                entry.movedFrom ? " from " + render::heapAddressText(state, *entry.movedFrom) : ""));
  return texts;
}

TEST(HeapViews, ShowWhatACollectionMovesAndWhatItLeaves) {
  Watching run(std::string(kSandwich), "top", {"2"});
  run.seek(Counter::Collections);
  const HeapView after(run.debugger);
  EXPECT_THAT(objectsIn(after, run.state()), testing::UnorderedElementsAre("Box from @0", "Box from @40"));
  EXPECT_EQ(justCollected(run.debugger)->bytesBefore - justCollected(run.debugger)->bytesAfter, 32U);

  run.seek(Counter::Collections, Direction::Backwards);
  const HeapView before(run.debugger);
  EXPECT_THAT(objectsIn(before, run.state()), ElementsAre("Box", "i32[2]", "Box"));
  EXPECT_EQ(before.entries[0].header[0].bits, 1U) << "it is locked";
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
      for (const Root& root : heap.roots) {
        ASSERT_TRUE(heap.find(root.target));
        const std::string object = render::nameOf(run.state().program(), heap.entries[*heap.find(root.target)].object);
        names.insert(render::textOf(root.owners) + ": " + object);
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
  EXPECT_EQ(heap.entries.back().fields.at(0).target(), heap.entries.back().address - 24);
}

std::vector<std::string> rootsIn(const Watching& run) {
  std::vector<std::string> texts;
  for (const Root& root : HeapView(run.debugger).roots)
    texts.push_back(fmt::format("{} of call {}", render::textOf(root.owners), root.depth));
  return texts;
}

TEST(Roots, LeaveOutADeadVariable) {
  Watching run(steppingInput("dead-root"), "f", {"1"});
  for (const uint32_t line : {9, 10, 11}) {
    run.runTo(line);
    EXPECT_THAT(rootsIn(run), ElementsAre("keep of call 0")) << line;
  }
  EXPECT_EQ(run.valueOf("junk"), "optimised away");
  for (const SlotState& slot : run.debugger.stackFrameOf(0).slots) {
    const std::string name = render::textOf(slot.owners);
    EXPECT_EQ(slot.isRoot, name == "keep");
    EXPECT_TRUE(name != "junk" || !slot.owners[0].isHeld());
  }
}

TEST(Roots, AreInTheSlotThatSavesARegisterAndNotInTheRegisterToo) {
  Watching run(steppingInput("saved-root"), "build", {"1"});
  run.runTo(8);
  run.run();
  EXPECT_THAT(rootsIn(run), testing::UnorderedElementsAre("t of call 1", "t of call 0", "a of call 0"));
  std::vector<std::string> saved;
  for (const SlotState& slot : run.debugger.stackFrameOf(1).slots) {
    if (slot.isRoot) saved.push_back(fmt::format("{} {}", nameOf(slot.slot->saved), render::textOf(slot.owners)));
  }
  EXPECT_THAT(saved, testing::Contains("r12 a"));
}

/// The registers, and the words of the stack, that the last step has made point at another half of the heap.
std::set<std::string> updatedPlaces(const stepper::Machine& before, const RunState& after) {
  const guest::MemoryRange heap = after.compilation().image()->heap();
  std::set<std::string> places;
  const auto compare = [&](const Storage& place, uint64_t old) {
    if (heap.contains(old) && old != after.read(place, Type::I64).value()[0])
      places.insert(render::textOf(after, place));
  };
  for (const Reg reg : RegisterSet::range(Reg::Rax, Reg::R15))
    compare({.is = Storage::Is::Register, .reg = reg}, before.registers()[reg]);
  for (uint64_t address = before.registers()[Reg::Rsp]; address < before.memory().layout().stackTop; address += 8)
    compare({.is = Storage::Is::Stack, .address = address}, before.memory().word(address));
  return places;
}

TEST(Roots, AreExactlyThePlacesThatTheCollectorThenUpdates) {
  for (const std::string options : {"", "options regs=4", "options locals=stack", "options opt=2 abi=win64"}) {
    Watching run(steppingInput("saved-root") + options, "build", {"3"});
    size_t collections = 0;
    for (run.seek(Counter::Collections); !run.now().outcome(); run.seek(Counter::Collections), ++collections) {
      const RunState before(run.debugger.compilation(), *run.debugger.timeline().before());
      std::set<std::string> roots;
      for (size_t call = 0; call < before.activations().size(); ++call) {
        for (const Root& root : rootsOf(before, call)) roots.insert(render::textOf(before, root.place));
      }
      EXPECT_EQ(roots, updatedPlaces(before.machine(), run.state())) << options;
    }
    EXPECT_EQ(collections, 8U);
  }
}

}  // namespace
}  // namespace spillway::inspect
