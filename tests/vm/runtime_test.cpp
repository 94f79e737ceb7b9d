#include <gmock/gmock.h>

#include "core/amd64/convention.h"
#include "core/regalloc/checker.h"
#include "core/render/json.h"
#include "core/ssa/verifier.h"
#include "core/stepper/timeline.h"
#include "shell/hardware/hardware.h"
#include "tests/support/compile.h"
#include "tests/support/stages.h"

namespace spillway {
namespace {

using namespace testing_support;
using testing::AllOf;
using testing::HasSubstr;
using testing::Optional;

constexpr const char* kClasses = "class Node { value: i64, next: Node }\n";

// It has roots in slots and in registers, and values that only the guard's state needs.
const std::string kKeepsMuch = std::string("options stress=gc\n") + kClasses + R"(
func make(v: i64) -> Node {
  p = new Node
  set p, value, v
  ret p
}
func f(x: i64) -> i64 {
  a = call make(1)
  b = call make(2)
  c = call make(3)
  d = call make(4)
  e = call make(5)
  g = call make(6)
  h = call make(7)
  y = mul x, 3
  guard 0, rare
  ret 0
rare:
  va = get a, value
  vb = get b, value
  vc = get c, value
  vd = get d, value
  ve = get e, value
  vg = get g, value
  vh = get h, value
  print va, vb, vc, vd, ve, vg, vh, x
  ret y
})";

constexpr FunctionId kF{1};

std::string behaviourWith(guest::Image image, const Compilation& compilation) {
  const Call call = {kF, {5}};
  stepper::Machine machine(std::make_shared<guest::Image>(std::move(image)), launchOf(compilation, call));
  machine.run(1'000'000);
  return describe(compilation, call, *machine.outcome()) + "\n" + machine.outcome()->output;
}

TEST(SpoiltSafepoints, EveryRootThatIsDroppedShowsInARun) {
  const auto compilation = compile(kKeepsMuch);
  const std::string right = behaviourWith(*compilation->image(), *compilation);
  ASSERT_EQ(right, "returned 15\n1 2 3 4 5 6 7 5\n");

  const size_t lastCall = 6;
  const ReferenceMap map = compilation->recordOf(kF).table.safepoints[lastCall].references;
  ASSERT_FALSE(map.registers.empty());
  ASSERT_GT(map.slots.count, 0U);
  for (const Reg reg : map.registers) {
    guest::Image image = *compilation->image();
    image.metadata.functions[kF].table.safepoints[lastCall].references.registers = map.registers - RegisterSet{reg};
    EXPECT_NE(behaviourWith(std::move(image), *compilation), right) << nameOf(reg);
  }
  guest::Image image = *compilation->image();
  --image.metadata.functions[kF].table.safepoints[lastCall].references.slots.count;
  EXPECT_NE(behaviourWith(std::move(image), *compilation), right);
}

TEST(SpoiltSafepoints, AStaleReferenceEndsTheNextCollection) {
  const auto compilation = compile(kKeepsMuch);
  guest::Image image = *compilation->image();
  image.metadata.functions[kF].table.safepoints[1].references = {};
  EXPECT_THAT(behaviourWith(std::move(image), *compilation), HasSubstr("as a reference, but no object is there"));
}

TEST(SpoiltSafepoints, EveryFrameValueThatIsDroppedShowsInARun) {
  const auto compilation = compile(kKeepsMuch);
  const std::string right = behaviourWith(*compilation->image(), *compilation);
  const SafepointTable& table = compilation->recordOf(kF).table;
  const Slice locals = table.framesOf(table.safepoints.back())[0].locals();
  ASSERT_EQ(locals.count, 9U);
  for (uint32_t i = locals.first; i < locals.end(); ++i) {
    guest::Image image = *compilation->image();
    std::vector<RecordedValue>& values = image.metadata.functions[kF].table.values;
    values[i] = values[i == locals.first ? i + 1 : i - 1];
    EXPECT_NE(behaviourWith(std::move(image), *compilation), right) << i;
  }
}

std::optional<std::string> checkWith(const Staged& staged, const regalloc::Allocation& allocation) {
  const Options& options = staged.job.options();
  return regalloc::check(staged.job.lir, allocation, amd64::allocatableRegisters(options),
                         amd64::conventionOf(options.abi).calleeSaved);
}

using References = Grouped<lir::SafepointId, lir::Location>;

References::Entries entriesOf(const References& references) {
  References::Entries entries;
  for (const lir::SafepointId id : IdRange<lir::SafepointId>(references.idCount())) {
    for (const lir::Location location : references[id]) entries.emplace_back(id, location);
  }
  return entries;
}

TEST(SpoiltSafepoints, TheCheckerCatchesEveryWrongReferenceMap) {
  const Staged staged(kKeepsMuch, kF);
  regalloc::Allocation allocation = staged.job.allocation;
  const size_t count = allocation.references.idCount();
  const References::Entries entries = entriesOf(allocation.references);
  ASSERT_EQ(checkWith(staged, allocation), std::nullopt);
  for (size_t i = 0; i < entries.size(); ++i) {
    if (!entries[i].second.isRegister()) continue;
    References::Entries fewer = entries;
    fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(i));
    allocation.references = {count, fewer};
    EXPECT_THAT(checkWith(staged, allocation), Optional(HasSubstr("does not survive the safepoint"))) << i;
  }
  for (const auto& [extra, complaint] :
       {std::pair(entries[0].second, "twice"), std::pair(lir::Location(Reg::R11), "holds no reference")}) {
    References::Entries more = entries;
    more.emplace_back(entries[0].first, extra);
    allocation.references = {count, more};
    EXPECT_THAT(checkWith(staged, allocation), Optional(HasSubstr(complaint)));
  }
}

TEST(SpoiltSafepoints, TheVerifierCatchesAStateThatLacksAVariable) {
  const Staged staged(kKeepsMuch, kF);
  ssa::Function function = staged.job.ssa;
  function.forEachInstruction([&](ssa::BlockId, ssa::ValueId value) {
    if (function.opOf(value) != Op::Guard) return;
    ssa::Instruction& state = function.values[function.stateOf(value)];
    for (Slice* slice : {&state.operands, &function.states[state.detail].locals})
      *slice = {slice->first + 1, slice->count - 1};
  });
  EXPECT_THAT(ssa::verify(function, staged.job.program()), Optional(HasSubstr("lacks a live variable")));
}

const std::string kLongList = std::string(kClasses) + R"(
func list(n: i32) -> i32 {
  head: Node = null
  count = 0
build:
  node = new Node
  set node, next, head
  head = node
  n = sub n, 1
  br n, build, built
built:
  collect
walk:
  count = add count, 1
  head = get head, next
  more = ne head, null
  br more, walk, done
done:
  ret count
})";

TEST(Collector, CopiesAListOfAMillionNodes) {
  if (const auto reason = hardware::whyUnavailable(Cpu::V3)) GTEST_SKIP() << *reason;
  EXPECT_EQ(behaviourOf(Engine::Native, compile(kLongList), {FunctionId{0}, {1'000'000}}), "returned 1000000\n");
}

TEST(Collector, MovesObjectsAndIsUndoneByAStepBack) {
  const auto compilation = compile(kLongList);
  stepper::Timeline timeline(compilation->image(), launchOf(*compilation, {FunctionId{0}, {3}}));
  const auto step = [&](stepper::Direction direction) {
    timeline.stepInto(direction);
    timeline.work(UINT64_MAX);
  };
  while (timeline.now().vm().heap().collections() == 0) step(stepper::Direction::Forwards);

  const std::span<const MovedObject> moves = timeline.now().vm().heap().lastRelocations();
  ASSERT_EQ(moves.size(), 3U);
  const MovedObject head = moves[0];
  EXPECT_EQ(head.from, guest::Layout().heap + 64);
  EXPECT_EQ(head.to, timeline.now().vm().heap().start());
  const Reg root = *(timeline.changes().registers - RegisterSet{Reg::Rsp}).begin();
  EXPECT_EQ(timeline.now().registers()[root], head.to);

  step(stepper::Direction::Backwards);
  EXPECT_EQ(timeline.now().registers()[root], head.from);
  EXPECT_EQ(timeline.now().memory().word(head.from + 24), guest::Layout().heap + 32);
}

TEST(Deoptimisation, AnEndlessLoopInTheInterpreterCanBeStopped) {
  const auto compilation = compile("func f() {\n print 1\n deopt\nloop:\n jump loop\n}");
  const auto run = Run::start(Engine::Stepper, compilation, {});
  EXPECT_EQ(run->advance(10'000), std::nullopt);
  EXPECT_EQ(run->abandon().counters[static_cast<size_t>(Counter::Deopts)], 1U);

  if (const auto reason = hardware::whyUnavailable(Cpu::V3)) GTEST_SKIP() << *reason;
  const Outcome outcome = hardware::Runner().run(compilation->image(), launchOf(*compilation, {}), 0.05);
  EXPECT_EQ(outcome.status, Status::TimedOut);
  EXPECT_EQ(outcome.output, "1\n");
}

TEST(Deoptimisation, ShowsTheFrameThatItHasBuilt) {
  const auto compilation = compile(kKeepsMuch);
  stepper::Machine machine(compilation->image(), launchOf(*compilation, {kF, {5}}));
  while (!machine.vm().isInterpreting()) machine.step();
  const interp::Interpreter::FrameView frame = machine.vm().interpreter()->frameAt(0);
  EXPECT_EQ(frame.function, kF);
  EXPECT_EQ(frame.statement, 8U);
  EXPECT_THAT(frame.stack, testing::ElementsAre(0));
  ASSERT_EQ(frame.locals.size(), 9U);
  EXPECT_EQ(frame.locals.front().second[0], 5U);
  EXPECT_EQ(frame.locals.back().second[0], 15U);
}

TEST(Safepoints, AreInTheJson) {
  const auto compilation = compile(std::string(kClasses) + R"(
func f(p: Node, x: i32) {
  buf = slot i32[2]
  unused = 1
  lock p
  guard x, rare(7)
  throw p
rare(k: i64):
  y = load buf, 0
  trap
})");
  JsonWriter json;
  render::writeReport(json, *compilation, compilation->diagnostics());
  EXPECT_THAT(
      json.take(),
      AllOf(
          HasSubstr(
              R"("kind":"throw","references":["rdi"],"frames":[{"function":"f","bci":4,"file":"program.sir","line":8,"rethrow":true,)"),
          HasSubstr(R"("stack":["rdi"],"locks":[{"owner":"rdi","slot":8}]}],"objects":[])"),
          HasSubstr(R"({"name":"buf","location":"array:16"},{"name":"unused","location":"dead"})"),
          HasSubstr(R"("stack":["const:0","const:7"])")));
}

}  // namespace

}  // namespace spillway
