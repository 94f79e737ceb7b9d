#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/amd64/convention.h"
#include "core/compile/allocator_run.h"
#include "core/inspect/code/interference.h"
#include "core/inspect/code/scan_replay.h"
#include "core/inspect/code/traffic.h"
#include "core/regalloc/allocate/allocate.h"
#include "core/regalloc/checker.h"
#include "core/regalloc/resolver.h"
#include "core/render/allocator_steps.h"
#include "core/render/interference.h"
#include "core/render/views.h"
#include "shell/fuzz/random_program.h"
#include "tests/support/stages.h"

namespace spillway::regalloc {
namespace {

using inspect::ColouringReplay;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing_support::compile;

std::string blend() { return testing_support::readProjectFile("assets/examples/27-colouring.sir"); }

std::string interferenceOf(const std::string& text) {
  return render::interferenceView(compile(text)->watchAllocator({}));
}

TEST(Colouring, IsSpeltEitherWay) {
  EXPECT_EQ(compile("options allocator=coloring\nfunc f() {}")->options().allocator, Allocator::Colouring);
  EXPECT_EQ(compile("func f() {}")->options().allocator, Allocator::Linear);
}

TEST(Colouring, BuildsTheGraphThatIsOnTheBoard) {
  const AllocatorRun run = compile(blend())->watchAllocator({});
  ASSERT_EQ(run.record.rounds.size(), 2U);
  const Graph& graph = run.record.rounds[0].graph;
  std::vector<std::string> edges;
  for (const NodeId node : graph.nodes.ids()) {
    for (const NodeId other : graph.neighbours[node]) {
      if (node < other) edges.push_back(render::nameOf(node, graph, run) + render::nameOf(other, graph, run));
    }
  }
  EXPECT_THAT(edges, ElementsAre("ab", "ac", "ad", "bc", "bd", "cd", "ce", "cf", "de", "df"));
  EXPECT_THAT(inspect::precolouredOf(graph), ElementsAre(RegisterSet{Reg::Rax}));
  EXPECT_THAT(render::interferenceView(run), HasSubstr("spill c: Its neighbours have all 3 registers"));
  EXPECT_THAT(render::interferenceDot(run, "blend"), HasSubstr(R"(label="c\nspilled")"));
  EXPECT_THAT(render::textOf(render::View::Intervals, *compile(blend()), {}),
              HasSubstr("interference graph had all 3"));
}

TEST(Colouring, GivesNoTwoNodesOneName) {
  for (int number = 0; number < 10; ++number) {
    const std::string text = fmt::format(
        "func f(rax: i64, v{0}: i64) -> i64 {{\nret (div (add rax, 1), (xor (mul v{0}, 77), rax))\n}}", number);
    const AllocatorRun run = compile(text)->watchAllocator({});
    const Graph& graph = run.record.rounds.at(0).graph;
    std::set<std::string> names = {"rax"};
    for (const NodeId node : graph.nodes.ids())
      EXPECT_TRUE(names.insert(render::nameOf(node, graph, run)).second) << text;
  }
}

TEST(Colouring, DrawsAllThatACallOverwritesAsOneNode) {
  const AllocatorRun run =
      compile("options allocator=colouring\nfunc f(a: i64) -> i64 {\ncall g()\nb = mul a, 77\nret b\n}\nfunc g() {}")
          ->watchAllocator({});
  const std::vector<RegisterSet> registers = inspect::precolouredOf(run.record.rounds[0].graph);
  EXPECT_THAT(registers,
              ElementsAre(RegisterSet{Reg::Rax}, testing::Property(&RegisterSet::size, 7), RegisterSet{Reg::Rdi}));
}

TEST(Colouring, GivesASpilledValueARegisterInTheLoopThatUsesIt) {
  const std::vector<std::string> listing = testing_support::listingOf(R"(options allocator=colouring regs=4
func g() {}
func f(n: i32, k: i32) -> i32 {
  call g()
  sum = 0
loop:
  sum = add sum, k
  n = sub n, 1
  br n, loop, done
done:
  ret sum
})");
  const auto isOfSlot = [](const std::string& text) { return text.find("[rsp") != std::string::npos; };
  const auto loop =
      std::find_if(listing.begin(), listing.end(), [](const std::string& text) { return text.starts_with("add e"); });
  EXPECT_EQ(std::count_if(listing.begin(), loop, isOfSlot), 4);
  EXPECT_EQ(std::count_if(loop, listing.end(), isOfSlot), 0);
}

TEST(Colouring, LeavesAnEarlyReturnWithoutAFrame) {
  const std::string text =
      testing_support::readProjectFile("tests/bench/kernels/fib.sir") + "options opt=2 allocator=colouring";
  EXPECT_THAT(compile(text)->intelListingOf({}), testing::StartsWith("cmp"));
}

TEST(Colouring, YieldsToLinearScanPastItsLimit) {
  constexpr int kLive = 2050;
  std::string text = "options allocator=colouring opt=0\nfunc f(x: i64) -> i64 {\n";
  for (int i = 0; i < kLive; ++i) text += fmt::format("v{} = mul x, 77\n", i);
  for (int i = 0; i < kLive; ++i) text += fmt::format("x = add x, v{}\n", i);
  testing_support::Staged staged(text + "ret x\n}", {}, pipeline::building());
  std::vector<Remark> remarks;
  ASSERT_FALSE(run(staged.job, pipeline::backEnd(), {.checks = true, .remarks = &remarks}));
  ASSERT_EQ(remarks.size(), 1U);
  EXPECT_THAT(remarks[0].text, HasSubstr("allocated by linear scan: too large to colour, at over 2 million edges"));
}

TEST(ThreeRegisters, AreEnoughToMakeAnArray) {
  for (const char* allocator : {"linear", "colouring"}) {
    const auto compilation =
        compile(fmt::format("options regs=3 allocator={}\nfunc f() -> i32 {{\nr = call g(5)\nret r\n}}\n"
                            "func g(n: i32) -> i32 {{\na = new i64[n]\nl = len a\nl = add l, n\nret l\n}}",
                            allocator));
    EXPECT_EQ(testing_support::behaviourOf(Engine::Stepper, compilation, {}), "returned 10\n");
  }
}

TEST(ThreeRegisters, AreEnoughForThatWhateverIsRequested) {
  for (const char* abi : {"sysv", "win64"}) {
    EXPECT_TRUE(compile(fmt::format("options regs=3 abi={}\nfunc f(n: i32 @rdx, m: i32 @rsi) -> i64[] {{\nn = add n, "
                                    "m\na = new i64[n]\nret a\n}}",
                                    abi))
                    ->ok());
  }
}

TEST(TooFewRegisters, AreRefusedAtTheInstructionThatNeedsMore) {
  testing_support::Staged staged("func f(a: i64[], i: i32, x: i64) {\nx = add x, x\nstore a, i, x\n}");
  const std::vector registers = {Reg::Rax, Reg::Rcx};
  for (const Allocator allocator : {Allocator::Linear, Allocator::Colouring}) {
    const Attempt attempt = allocate(staged.job.lir, {.registers = registers, .allocator = allocator});
    EXPECT_THAT(attempt.allocation.error(), HasSubstr("needs 3 registers at once, where regs leaves it 2"));
    EXPECT_EQ(staged.job.lir.instructions.at(attempt.culprit.value_or(0)).line, Line(3));
  }
}

/// The degree that a replay has for a node, worked out afresh from the graph.
uint32_t degreeIn(const ColouringReplay& replay, NodeId node) {
  RegisterSet registers = replay.forbiddenTo(node);
  uint32_t others = 0;
  for (const NodeId neighbour : replay.neighboursOf(node)) {
    if (replay.stateOf(neighbour) == ColouringReplay::NodeIs::Precoloured) registers.add(replay.colourOf(neighbour));
    others += replay.stateOf(neighbour) == ColouringReplay::NodeIs::InGraph ? 1 : 0;
  }
  return others + registers.size();
}

/// What the words for a step say must be so in the graph that is shown with them.
void expectTrueOfGraph(const ColouringStep& step, const ColouringReplay& replay) {
  using Is = ColouringStep::Is;
  const size_t colours = replay.graph().colours.size();
  if (step.is == Is::Simplify || step.is == Is::Freeze || step.is == Is::PotentialSpill) {
    EXPECT_EQ(step.degree, degreeIn(replay, step.node));
    EXPECT_EQ(step.degree >= colours, step.is == Is::PotentialSpill);
  }
  if (step.is != Is::Select && step.is != Is::Spill) return;
  ASSERT_EQ(replay.stack().back(), step.node);
  RegisterSet taken = replay.forbiddenTo(step.node);
  for (const NodeId neighbour : replay.neighboursOf(step.node)) {
    if (replay.colourOf(neighbour) != Reg::None) taken.add(replay.colourOf(neighbour));
  }
  EXPECT_EQ(step.taken, taken);
  EXPECT_TRUE(step.is == Is::Spill ? taken.size() == colours : !taken.contains(step.reg));
}

std::string randomlyWith(uint64_t seed, const std::string& allocator) {
  return fuzz::randomOptions(seed) + fmt::format("options allocator={} regs={}\n", allocator, 3 + seed % 4) +
         fuzz::randomProgram(seed, {.objects = seed % 2 == 0});
}

TEST(AllocatorRecord, OfColouringIsTrueOfItsGraphsAndEndsInTheRealRegisters) {
  std::set<ColouringStep::Is> seen;
  for (uint64_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    const auto compilation = compile(randomlyWith(seed, "colouring"));
    for (const FunctionId function : compilation->functionsToShow()) {
      const AllocatorRun run = compilation->watchAllocator(function);
      ASSERT_EQ(run.record.allocator, Allocator::Colouring);
      for (size_t index = 0; index < run.record.rounds.size(); ++index) {
        ColouringReplay replay(run.record.rounds[index]);
        for (; replay.next() != nullptr; replay.advance()) {
          seen.insert(replay.next()->is);
          expectTrueOfGraph(*replay.next(), replay);
        }
        if (index + 1 < run.record.rounds.size() && inspect::numberOfRound(index + 1, run) > 1) continue;
        for (const NodeId node : replay.graph().nodes.ids())
          EXPECT_THAT(run.values[replay.graph().nodes[node].vreg].places, Contains(replay.colourOf(node)));
      }
    }
  }
  EXPECT_GE(seen.size(), 8U);
}

TEST(AllocatorRecord, OfLinearScanNeverHasTwoActiveInOneRegisterAndEndsInTheRealOnes) {
  using Is = inspect::ScanReplay::Is;
  std::set<Is> seen;
  for (uint64_t seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    const AllocatorRun run = compile(randomlyWith(seed, "linear"))->watchAllocator({});
    inspect::ScanReplay replay(run.record);
    while (replay.next() != nullptr) {
      replay.advance();
      std::set<Reg> held;
      for (const IntervalId id : replay.intervals().ids()) {
        seen.insert(replay.stateOf(id));
        EXPECT_TRUE(replay.stateOf(id) != Is::Active || held.insert(replay.intervals()[id].reg).second);
      }
    }
    for (const inspect::ScanReplay::Interval& interval : replay.intervals()) {
      EXPECT_TRUE(interval.isPlaced);
      EXPECT_THAT(run.values[interval.vreg].places, Contains(interval.reg));
    }
  }
  EXPECT_EQ(seen.size(), 5U);
}

TEST(ColouringByHand, IsKeptToAndPassesTheCheckerWhateverIsSpilled) {
  for (uint64_t seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(seed);
    const auto own = compile(randomlyWith(seed, "colouring") + "options regs=all");
    const AllocatorRun run = own->watchAllocator({});
    const ColouringReplay end(run.record.rounds.at(0), SIZE_MAX);
    CompileSettings settings = {.verify = true, .byHand = {FunctionId{}, {}}};
    for (const NodeId node : end.graph().nodes.ids()) {
      // Few enough colours are fixed that some are always left for reloads.
      const bool isSpilled = (indexOf(node) + seed) % 3 == 0;
      if (end.graph().nodes[node].grain == Node::Grain::Whole && (isSpilled || end.colourOf(node) == Reg::Rcx))
        settings.byHand.choices.push_back({end.graph().nodes[node].vreg, isSpilled ? Reg::None : Reg::Rcx});
    }
    const Compilation byHand(own->sharedProgram(), own->options(), settings);
    ASSERT_TRUE(byHand.ok());
    const AllocatorRun result = byHand.watchAllocator({});
    for (const HandChoice choice : settings.byHand.choices) {
      if (choice.reg == Reg::None) continue;
      EXPECT_THAT(result.values[choice.vreg].places, ElementsAre(choice.reg));
    }
    EXPECT_GT(inspect::trafficOf(byHand, {}).spills, inspect::trafficOf(*own, {}).spills);
  }
}

TEST(InterferenceView, UnderLinearScanHasTheGraphAndTheScan) {
  const std::string text = interferenceOf(blend() + "options allocator=linear");
  EXPECT_THAT(text, HasSubstr("3 general registers: 7 nodes, 10 edges and 2 moves"));
  EXPECT_THAT(text, HasSubstr("spill c: No register is free for d."));
  EXPECT_THAT(text, Not(HasSubstr("simplify")));
}

/// Gives each two neighbours one register, as a lost edge would, and completes the allocation as usual.
TEST(ColouringsChecker, CatchesEachEdgeThatAColouringIgnores) {
  const std::string text = blend() + "options regs=4";
  const testing_support::Staged staged(text);
  const AllocatorRun run = staged.compilation->watchAllocator({});
  const Graph& graph = run.record.rounds.at(0).graph;
  const RegisterSet saved = amd64::conventionOf(Abi::SystemV).calleeSaved;
  const auto verdictWith = [&](NodeId node, NodeId likeThis) {
    lir::Function function = staged.job.lir;
    const Loops loops(function);
    const Result<Lifetimes> lifetimes = findLifetimes(function, loops);
    Allocation allocation = {.ranges = lifetimes->ranges, .pieces = staged.job.allocation.pieces};
    allocation.pieces[graph.nodes[node].vreg][0].location = allocation.pieces[graph.nodes[likeThis].vreg][0].location;
    resolve(function, *lifetimes, loops, {graph.colours, saved}, allocation);
    return check(function, allocation, graph.colours, saved);
  };
  for (const NodeId node : graph.nodes.ids()) {
    EXPECT_EQ(verdictWith(node, node), std::nullopt);
    for (const NodeId neighbour : graph.neighbours[node])
      EXPECT_TRUE(verdictWith(node, neighbour)) << indexOf(node) << " like " << indexOf(neighbour);
  }
}

}  // namespace
}  // namespace spillway::regalloc
