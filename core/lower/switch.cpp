#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/diagnostic.h"
#include "core/lower/selector.h"

namespace spillway::lower {
namespace {

using namespace lir;

// An entry has four bytes, and a comparison with its jump about a dozen.
constexpr uint64_t kMostEntriesPerKey = 3;

struct Case {
  int64_t key;
  BlockId target;
};

using Cases = std::span<const Case>;

BlockId successorOf(const ssa::Block& block, uint32_t place) { return BlockId{indexOf(block.successors[place])}; }

/// From the first key to the last. That may be all of 64 bits, so it is one less than a table's length.
uint64_t distanceAcross(Cases cases) {
  return static_cast<uint64_t>(cases.back().key) - static_cast<uint64_t>(cases.front().key);
}

bool isDense(Cases cases) { return distanceAcross(cases) < kMostEntriesPerKey * cases.size(); }

/// How many of the cases the next run takes.
size_t sizeOfFirstRun(Cases cases) {
  size_t count = isDense(cases) ? cases.size() : 1;
  while (count < cases.size() && isDense(cases.first(count + 1))) ++count;
  return count < kLeastJumpTable ? 1 : count;
}

KeyRun runOf(Cases cases, BlockId otherwise) {
  KeyRun run = {cases.front().key, std::vector(static_cast<size_t>(distanceAcross(cases)) + 1, otherwise)};
  for (const Case& each : cases) run.targets[static_cast<size_t>(each.key - run.first)] = each.target;
  return run;
}

std::vector<KeyRun> cutIntoRuns(Cases cases, BlockId otherwise) {
  std::vector<KeyRun> runs;
  for (size_t count = 0; !cases.empty(); cases = cases.subspan(count)) {
    count = sizeOfFirstRun(cases);
    runs.push_back(runOf(cases.first(count), otherwise));
  }
  return runs;
}

std::string reasonFor(std::span<const KeyRun> runs, Cases cases) {
  const auto tables = static_cast<size_t>(std::count_if(runs.begin(), runs.end(), std::mem_fn(&KeyRun::hasTable)));
  const std::string keys = counted(cases.size(), "key");
  if (cases.size() < kLeastJumpTable)
    return fmt::format("comparisons: {}, and a table takes {}", keys, kLeastJumpTable);
  const std::string spread = fmt::format("{} from {} to {}", keys, cases.front().key, cases.back().key);
  if (runs.size() == 1)
    return fmt::format("a jump table: {} fill enough of its {} entries", spread, runs[0].targets.size());
  if (tables == 0) return fmt::format("a binary search: {} would fill less than a third of any table", spread);
  return fmt::format("a search among {} and {}: {} are close together only in places", counted(tables, "jump table"),
                     counted(runs.size() - tables, "single key"), spread);
}

void lowerSwitchByKeys(Selector& s, ValueId value, const ssa::Block& block) {
  const ssa::SwitchCases& stated = s.ssa.switches[s.ssa.values[value].detail];
  std::vector<Case> cases;
  for (size_t i = 0; i < stated.size(); ++i) {
    if (stated.successors[i] != 0) cases.push_back({stated.keys[i], successorOf(block, stated.successors[i])});
  }
  std::vector<KeyRun> runs = cutIntoRuns(cases, successorOf(block, 0));
  s.lir.remarks.push_back({.line = s.origin().line, .text = "switch by " + reasonFor(runs, cases)});

  const ValueId number = s.ssa.operand(value, 0);
  const uint8_t size = workingSize(s.ssa.typeOf(number));
  std::vector<Spec> specs = {use(s.extended(number, size, Extension::Sign), size)};
  const auto needsRegisters = [](const KeyRun& run) { return run.hasTable() || !fits<int32_t>(run.first); };
  if (std::any_of(runs.begin(), runs.end(), needsRegisters))
    specs.insert(specs.end(), {earlyDef(s.temporary(Kind::Qword), 8), earlyDef(s.temporary(Kind::Qword), 8)});
  s.add(Opcode::Search, specs).target = static_cast<uint32_t>(s.lir.searches.size());
  s.lir.searches.push_back(std::move(runs));
}

}  // namespace

void lowerSwitch(Selector& s, ValueId value, const ssa::Block& block) {
  const ssa::SwitchCases& cases = s.ssa.switches[s.ssa.values[value].detail];
  if (!cases.keys.empty()) return lowerSwitchByKeys(s, value, block);
  std::vector<BlockId> table;
  for (const uint32_t successor : cases.successors) table.push_back(successorOf(block, successor));
  const ValueId selector = s.ssa.operand(value, 0);
  const uint8_t size = workingSize(s.ssa.typeOf(selector));
  if (table.size() < kLeastJumpTable) {
    s.add(Opcode::Switch, {useAny(s.extended(selector, size, Extension::Zero), size)});
  } else {
    s.add(Opcode::Switch, {use(s.extended(selector, 8, Extension::Zero), size), earlyDef(s.temporary(Kind::Qword), 8),
                           def(s.temporary(Kind::Qword), 8)});
  }
  s.lir.instructions.back().target = static_cast<uint32_t>(s.lir.jumpTables.size());
  s.lir.jumpTables.push_back(std::move(table));
}

}  // namespace spillway::lower
