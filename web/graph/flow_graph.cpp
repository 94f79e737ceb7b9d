#include "web/graph/flow_graph.h"

#include <span>

#include <fmt/format.h>

#include "core/render/listing.h"

namespace spillway::web {

FlowGraph FlowGraph::of(const Compilation& compilation, FunctionId function, const inspect::FunctionReport& report) {
  constexpr float kWidth = 116;
  constexpr float kHeight = 40;
  FlowGraph graph{inspect::reportOnFlow(compilation, function, report)};
  if (graph.blocks.size() > kMostBlocks) return graph;
  Successors successors;
  for (const inspect::BlockReport& block : graph.blocks) {
    std::vector<uint32_t>& own = successors.emplace_back(block.jumpsTo);
    if (!block.fallsInto) continue;
    std::erase(own, *block.fallsInto);
    own.insert(own.begin(), *block.fallsInto);
  }
  const BlockRanks ranks = BlockRanks::of(successors);
  graph.downwards = GraphLayout::of(successors, ranks, {kHeight, kWidth});
  graph.rightwards = GraphLayout::of(successors, ranks, {kWidth, kHeight});
  return graph;
}

std::string titleOf(const inspect::BlockReport& block, const inspect::FunctionReport& function) {
  const inspect::InstructionReport& first = function.instructions[block.instructions.first];
  if (!first.label.empty()) return first.label;
  return first.offset == 0 ? "entry" : fmt::format("{:#x}", first.offset);
}

std::string summaryOf(const inspect::BlockReport& block, const inspect::FunctionReport& function) {
  const std::span<const inspect::InstructionReport> instructions = block.instructions.of(function.instructions);
  const bool isDeadEnd = !block.fallsInto && block.jumpsTo.empty();
  if (isDeadEnd && !instructions.back().note.empty()) return render::textOf(instructions.back().note);
  const auto& [first, last, inlinedFrom] = block.lines;
  const std::string lines = first == last ? fmt::format("line {}", first) : fmt::format("lines {}–{}", first, last);
  return inlinedFrom.empty() ? lines : fmt::format("{} in {}", lines, inlinedFrom);
}

}  // namespace spillway::web
