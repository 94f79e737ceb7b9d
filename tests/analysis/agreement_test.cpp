// The analyses are the textbook's, and the compiler reaches the same answers by other ways. Each is held to the other,
// and what the compiler never works out is held to its definition.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/analysis/dominance.h"
#include "core/analysis/liveness.h"
#include "core/analysis/loops.h"
#include "core/base/liveness.h"
#include "core/compile/source_flow.h"
#include "core/inspect/code/stage_report.h"
#include "core/ssa/loop_forest.h"
#include "shell/fuzz/random_program.h"
#include "tests/analysis/random_flow.h"
#include "tests/support/compile.h"

namespace spillway::analysis {
namespace {

constexpr uint64_t kGraphCount = 1000;
constexpr uint64_t kProgramCount = 120;

std::vector<Set> liveInByRounds(const Flow& flow, Order order) {
  const Liveness liveness = *solveLiveness(flow, order, SIZE_MAX);
  std::vector<Set> sets;
  for (uint32_t block = 0; block < flow.blocks.size(); ++block) sets.push_back(liveness.fixedPointOf(block).in);
  return sets;
}

std::vector<Set> liveInByCompiler(const Flow& flow) {
  Grouped<uint32_t, uint32_t>::Entries edges;
  for (uint32_t block = 0; block < flow.blocks.size(); ++block) {
    for (const Flow::Edge& edge : flow.blocks[block].edges) edges.emplace_back(edge.to, block);
  }
  const Grouped<uint32_t, uint32_t> predecessors(flow.blocks.size(), edges);
  LiveInFinder<uint32_t, uint32_t> finder(predecessors, flow.values.size());
  for (uint32_t block = 0; block < flow.blocks.size(); ++block) {
    std::set<uint32_t> written;
    for (const Flow::Access& access : flow.blocks[block].accesses) {
      if (written.contains(access.value)) continue;
      access.isWrite ? finder.addDefinition(access.value, block) : finder.addExposedUse(access.value, block);
      if (access.isWrite) written.insert(access.value);
    }
  }
  const LiveSets<uint32_t, uint32_t> live = *finder.solve(SIZE_MAX);
  std::vector<Set> sets(flow.blocks.size());
  for (uint32_t block = 0; block < sets.size(); ++block) {
    for (const uint32_t value : live[block]) sets[block].push_back(value);
  }
  return sets;
}

TEST(TextbookLiveness, EndsWithTheCompilersSetsInEitherOrder) {
  for (uint64_t seed = 0; seed < kGraphCount; ++seed) {
    const Flow flow = randomFlow(seed);
    for (const Order order : {Order::Backwards, Order::Forwards})
      ASSERT_EQ(liveInByRounds(flow, order), liveInByCompiler(flow)) << seed;
  }
}

TEST(TextbookLiveness, IsCaughtIfItStopsAfterOneRound) {
  size_t caught = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    const Flow flow = randomFlow(seed);
    const Liveness liveness = *solveLiveness(flow, Order::Backwards, SIZE_MAX);
    std::vector<Set> early;
    for (uint32_t block = 0; block < flow.blocks.size(); ++block)
      early.push_back(liveness.visitAfter(flow.blocks.size(), block)->in);
    caught += early != liveInByCompiler(flow) ? 1 : 0;
  }
  EXPECT_GT(caught, 20U);
}

TEST(TextbookLiveness, RecordsEachVisitAsTheEquationsGiveIt) {
  for (uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    const Flow flow = randomFlow(seed);
    const Liveness liveness = *solveLiveness(flow, seed % 2 == 0 ? Order::Backwards : Order::Forwards, SIZE_MAX);
    std::vector<std::set<uint32_t>> in(flow.blocks.size());
    std::vector<std::set<uint32_t>> out(flow.blocks.size());
    std::vector<bool> hasRoundChanged(liveness.roundCount());
    for (size_t step = 0; step < liveness.visits.size(); ++step) {
      const Liveness::Visit& visit = liveness.visits[step];
      const auto before = std::pair(in[visit.block], out[visit.block]);
      for (const Flow::Edge& edge : flow.blocks[visit.block].edges)
        out[visit.block].insert(in[edge.to].begin(), in[edge.to].end());
      std::set<uint32_t>& live = in[visit.block] = out[visit.block];
      const std::vector<Flow::Access>& accesses = flow.blocks[visit.block].accesses;
      for (auto access = accesses.rbegin(); access != accesses.rend(); ++access) {
        live.erase(access->value);
        if (!access->isWrite) live.insert(access->value);
      }
      ASSERT_THAT(visit, testing::FieldsAre(visit.block, testing::ElementsAreArray(out[visit.block]),
                                            testing::ElementsAreArray(live), out[visit.block] != before.second,
                                            live != before.first));
      if (visit.changesIn || visit.changesOut) hasRoundChanged[step / flow.blocks.size()] = true;
    }
    EXPECT_EQ(std::find(hasRoundChanged.begin(), hasRoundChanged.end(), false), hasRoundChanged.end() - 1);
  }
}

ssa::Function skeletonOf(const Successors& graph) {
  ssa::Function function;
  function.blocks.resize(graph.size());
  for (uint32_t from = 0; from < graph.size(); ++from) {
    for (const uint32_t to : graph[from]) {
      function.blocks[ssa::BlockId{from}].successors.push_back(ssa::BlockId{to});
      function.blocks[ssa::BlockId{to}].predecessors.push_back(ssa::BlockId{from});
    }
  }
  return function;
}

/// What is wrong with a tree and its frontiers, or nothing.
std::string findFault(const Dominance& dominance, const Successors& graph) {
  const ssa::Dominators compilers(skeletonOf(graph));
  const auto dominates = [&](uint32_t a, uint32_t b) { return compilers.dominates(ssa::BlockId{a}, ssa::BlockId{b}); };
  for (uint32_t block = 0; block < graph.size(); ++block) {
    if (block > 0 && dominance.parents[block] != indexOf(compilers.parentOf(ssa::BlockId{block}))) return "a parent";
    std::set<uint32_t> frontier;
    for (uint32_t from = 0; from < graph.size(); ++from) {
      if (dominance.dominates(block, from) != dominates(block, from)) return "dominance";
      for (const uint32_t to : graph[from]) {
        if (dominates(block, from) && (to == block || !dominates(block, to))) frontier.insert(to);
      }
    }
    if (dominance.frontiers[block] != Set(frontier.begin(), frontier.end())) return "a frontier";
  }
  return "";
}

TEST(TextbookDominance, HasTheCompilersTreeAndTheFrontiersOfTheDefinition) {
  for (uint64_t seed = 0; seed < kGraphCount; ++seed) {
    const Successors graph = randomFlow(seed).successors();
    ASSERT_EQ(findFault(Dominance::of(graph), graph), "") << seed;
  }
}

TEST(TextbookDominance, IsCaughtIfItOverlooksTheEdgesThatGoBack) {
  std::set<std::string> faults;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    const Successors graph = randomFlow(seed).successors();
    Successors onwards = graph;
    for (uint32_t from = 0; from < graph.size(); ++from)
      std::erase_if(onwards[from], [&](uint32_t to) { return to <= from; });
    faults.insert(findFault(Dominance::of(onwards), graph));
  }
  EXPECT_THAT(faults, testing::IsSupersetOf({"dominance", "a frontier"}));
}

TEST(TextbookLoops, AreTheCompilersUnlessTheyHaveSeveralWaysIn) {
  size_t irreducibleCount = 0;
  for (uint64_t seed = 0; seed < kGraphCount; ++seed) {
    SCOPED_TRACE(seed);
    const Successors graph = randomFlow(seed).successors();
    const ssa::Function function = skeletonOf(graph);
    const ssa::Dominators dominators(function);
    const ssa::LoopForest forest(function, dominators);
    const LoopNest nest = LoopNest::of(graph);
    size_t naturalCount = 0;
    for (uint32_t loop = 0; loop < nest.loops.size(); ++loop) {
      const LoopBlocks blocks = blocksOf(loop, nest, predecessorsOf(graph));
      const ssa::BlockId header{nest.loops[loop].header};
      ASSERT_EQ(nest.loops[loop].isIrreducible, blocks.entries.size() > 1);
      if (nest.loops[loop].isIrreducible) continue;
      ++naturalCount;
      for (const ssa::BlockId block : function.blocks.ids())
        ASSERT_EQ(has(blocks.all, indexOf(block)), forest.contains(forest.loopOf(header), block));
    }
    irreducibleCount += nest.loops.size() - naturalCount;
    ASSERT_TRUE(naturalCount < nest.loops.size() || naturalCount == forest.size());
  }
  EXPECT_GT(irreducibleCount, kGraphCount / 10);
}

/// How many phis get each verdict, once `tamper` has had its way with what the compiler built.
std::map<Phi::Is, size_t> verdictsOn(
    const std::string& text, void (*tamper)(BuiltForm&) = [](BuiltForm&) {}) {
  const auto compilation = testing_support::compile(text);
  const Flow flow = flowAsWritten(compilation->program(), {}, text);
  BuiltForm built = builtFormOf(compilation->program(), compilation->options(), {});
  tamper(built);
  std::map<Phi::Is, size_t> counts;
  const auto phis = explainPhis(flow, Dominance::of(flow.successors()),
                                *solveLiveness(flow, Order::Backwards, SIZE_MAX), built, SIZE_MAX);
  for (const Phi& phi : *phis) ++counts[phi.is];
  return counts;
}

TEST(TextbookPhis, AreTheCompilersButForSomeInIrreducibleLoops) {
  size_t needed = 0;
  for (uint64_t seed = 0; seed < kProgramCount; ++seed) {
    SCOPED_TRACE(seed);
    const Flow flow = randomFlow(seed);
    std::map<Phi::Is, size_t> verdicts = verdictsOn(programOf(flow));
    size_t printed = 0;
    for (const Flow::Block& block : testing_support::compile(programOf(flow))->flowAfter(0, {}).blocks)
      printed += block.parameters.size();
    EXPECT_EQ(verdicts[Phi::Is::Needed] + verdicts[Phi::Is::Surplus] + 1, printed) << "one is the function's parameter";
    EXPECT_EQ(verdicts[Phi::Is::OneValue], 0U);
    const std::vector<LoopNest::Loop> loops = LoopNest::of(flow.successors()).loops;
    const bool isIrreducible =
        std::any_of(loops.begin(), loops.end(), [](const auto& loop) { return loop.isIrreducible; });
    EXPECT_TRUE(isIrreducible || verdicts[Phi::Is::Surplus] == 0);
    needed += verdicts[Phi::Is::Needed];
  }
  EXPECT_GT(needed, kProgramCount);
}

TEST(TextbookPhis, CatchOneThatIsLostOrMisplaced) {
  const std::string text = "func f(n: i32) {\n  print n\nloop:\n  n = sub n, 1\n  br n, loop, done\ndone:\n}";
  using testing::Pair;
  EXPECT_THAT(verdictsOn(text), testing::ElementsAre(Pair(Phi::Is::Needed, 1)));
  EXPECT_THAT(verdictsOn(text, [](BuiltForm& built) { std::swap(built.phis[1], built.phis[2]); }),
              testing::ElementsAre(Pair(Phi::Is::Surplus, 1), Pair(Phi::Is::OneValue, 1)));
}

/// In SSA form a value is live only where its definition strictly dominates.
void expectStrictSsa(const Flow& flow) {
  const Dominance dominance = Dominance::of(flow.successors());
  std::vector<uint32_t> homes(flow.values.size(), kNone);
  for (uint32_t block = 0; block < flow.blocks.size(); ++block) {
    for (const Flow::Access& access : flow.blocks[block].accesses) {
      if (access.isWrite) homes[access.value] = block;
    }
  }
  const std::vector<Set> live = liveInByRounds(flow, Order::Backwards);
  for (uint32_t block = 0; block < flow.blocks.size(); ++block) {
    for (const uint32_t value : live[block])
      ASSERT_TRUE(homes[value] != kNone && homes[value] != block && dominance.dominates(homes[value], block))
          << flow.values[value].name;
  }
}

void expectCompilersLiveSets(const Flow& flow, const program::Function& function) {
  const std::vector<Set> live = liveInByRounds(flow, Order::Backwards);
  for (uint32_t block = 1; block < flow.blocks.size(); ++block) {
    for (const program::Label& label : function.labels) {
      if (label.name != flow.blocks[block].name) continue;
      Set compilers;
      for (const VariableId variable : function.flow.liveIn[label.block]) compilers.push_back(indexOf(variable));
      EXPECT_EQ(live[block], compilers) << label.name;
    }
  }
}

TEST(Flows, AreSoundForRandomProgramsAsWrittenAndInSsaForm) {
  for (uint64_t seed = 0; seed < 16; ++seed) {
    SCOPED_TRACE(seed);
    const auto compilation = front::compile(fuzz::randomCase(seed));
    ASSERT_TRUE(compilation->ok());
    for (const FunctionId function : compilation->functionsToShow()) {
      expectCompilersLiveSets(flowAsWritten(compilation->program(), function, compilation->text()),
                              compilation->program().functions[function]);
      for (const size_t passCount : {size_t{0}, compilation->passes().size()})
        expectStrictSsa(compilation->flowAfter(passCount, function));
    }
  }
}

}  // namespace
}  // namespace spillway::analysis
