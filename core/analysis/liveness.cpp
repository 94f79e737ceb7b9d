#include "core/analysis/liveness.h"

#include <algorithm>
#include <utility>

namespace spillway::analysis {
namespace {

void findUseAndDef(const Flow& flow, Liveness& liveness) {
  std::vector<uint32_t> lastSeenIn(flow.values.size(), kNone);
  std::vector<uint32_t> lastWrittenIn(flow.values.size(), kNone);
  for (uint32_t block = 0; block < flow.blocks.size(); ++block) {
    Set& use = liveness.use.emplace_back();
    Set& def = liveness.def.emplace_back();
    for (const Flow::Access& access : flow.blocks[block].accesses) {
      const bool isFirst = std::exchange(lastSeenIn[access.value], block) != block;
      if (!access.isWrite && isFirst) use.push_back(access.value);
      if (access.isWrite && std::exchange(lastWrittenIn[access.value], block) != block) def.push_back(access.value);
    }
    std::sort(use.begin(), use.end());
    std::sort(def.begin(), def.end());
  }
}

/// Returns how many members of sets it has read.
size_t visitNextBlock(const Flow& flow, Liveness& liveness) {
  const size_t step = liveness.visits.size();
  // Reversing the order is its own inverse.
  const auto block = static_cast<uint32_t>(liveness.turnOf(static_cast<uint32_t>(step % liveness.blockCount())));
  Liveness::Visit visit = {.block = block, .out = {}, .in = {}};
  size_t work = 1 + liveness.use[block].size() + liveness.def[block].size();
  for (const Flow::Edge& edge : flow.blocks[block].edges) {
    if (const Liveness::Visit* successor = liveness.visitAfter(step, edge.to))
      visit.out = unionOf(visit.out, successor->in);
    work += 1 + visit.out.size();
  }
  visit.in = unionOf(liveness.use[block], without(visit.out, liveness.def[block]));

  const Liveness::Visit* before = liveness.visitAfter(step, block);
  visit.changesOut = before != nullptr ? visit.out != before->out : !visit.out.empty();
  visit.changesIn = before != nullptr ? visit.in != before->in : !visit.in.empty();
  liveness.visits.push_back(std::move(visit));
  return work;
}

}  // namespace

const Liveness::Visit* Liveness::visitAfter(size_t steps, uint32_t block) const {
  const size_t turn = turnOf(block);
  return steps <= turn ? nullptr : &visits[turn + (steps - 1 - turn) / blockCount() * blockCount()];
}

std::optional<Liveness> solveLiveness(const Flow& flow, Order order, size_t mostWork) {
  Liveness liveness;
  liveness.order = order;
  findUseAndDef(flow, liveness);
  size_t work = 0;
  for (bool hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (size_t turn = 0; turn < liveness.blockCount(); ++turn) {
      work += visitNextBlock(flow, liveness);
      if (work > mostWork) return std::nullopt;
      hasChanged = hasChanged || liveness.visits.back().changesOut || liveness.visits.back().changesIn;
    }
  }
  return liveness;
}

}  // namespace spillway::analysis
