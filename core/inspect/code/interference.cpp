#include "core/inspect/code/interference.h"

#include <algorithm>

namespace spillway::inspect {
namespace {

regalloc::Position firstMeeting(std::span<const regalloc::Range> some, std::span<const regalloc::Range> others) {
  for (const regalloc::Range range : some) {
    const std::vector<regalloc::Range> shared = rangesWithin(range, others);
    if (!shared.empty()) return shared.front().from;
  }
  return regalloc::kNever;
}

}  // namespace

std::vector<regalloc::Range> rangesWithin(regalloc::Range window, std::span<const regalloc::Range> ranges) {
  std::vector<regalloc::Range> parts;
  auto range =
      std::partition_point(ranges.begin(), ranges.end(), [&](regalloc::Range each) { return each.to <= window.from; });
  for (; range != ranges.end() && range->from < window.to; ++range)
    parts.push_back({std::max(range->from, window.from), std::min(range->to, window.to)});
  return parts;
}

Line lineAt(regalloc::Position position, const AllocatorRun& run) {
  for (size_t index = regalloc::instructionAt(position); index < run.instructions.size(); ++index) {
    if (run.instructions[index].line.exists()) return run.instructions[index].line;
  }
  return {};
}

uint32_t numberOfRound(size_t round, const AllocatorRun& run) {
  const std::vector<regalloc::Round>& rounds = run.record.rounds;
  uint32_t number = 1;
  while (number <= round && rounds[round - number].graph.registerClass == rounds[round].graph.registerClass) ++number;
  return number;
}

std::vector<RegisterSet> precolouredOf(const regalloc::Graph& graph) {
  RegisterSet moved;
  for (const regalloc::NodeMove& move : graph.moves) {
    if (move.reg != Reg::None) moved.add(move.reg);
  }
  RegisterSet joined;
  for (const regalloc::Node& node : graph.nodes) joined = joined | node.forbidden;

  std::vector<RegisterSet> groups;
  RegisterSet rest = joined | moved;
  for (const Reg reg : graph.colours) {
    if (!rest.contains(reg)) continue;
    RegisterSet alike = moved.contains(reg) ? RegisterSet{reg} : rest - moved;
    for (const regalloc::Node& node : graph.nodes)
      alike = node.forbidden.contains(reg) ? alike & node.forbidden : alike - node.forbidden;
    groups.push_back(alike);
    rest = rest - alike;
  }
  return groups;
}

std::vector<Conflict> findConflicts(const regalloc::Record& record, const regalloc::Graph& graph,
                                    const std::map<NodeId, Reg>& colours) {
  const auto rangesOf = [&](NodeId node) {
    return rangesWithin(graph.nodes[node].life, record.ranges[graph.nodes[node].vreg]);
  };
  std::vector<Conflict> conflicts;
  for (const auto& [node, reg] : colours) {
    if (reg == Reg::None) continue;
    if (graph.nodes[node].forbidden.contains(reg))
      conflicts.push_back(
          {node, kNo<NodeId>, reg, firstMeeting(rangesOf(node), record.blocked[static_cast<size_t>(reg)])});
    for (const NodeId neighbour : graph.neighbours[node]) {
      const auto theirs = colours.find(neighbour);
      if (neighbour > node && theirs != colours.end() && theirs->second == reg)
        conflicts.push_back({node, neighbour, reg, firstMeeting(rangesOf(node), rangesOf(neighbour))});
    }
  }
  return conflicts;
}

}  // namespace spillway::inspect
