#include "web/model/flow_graph.h"

#include <algorithm>

#include <fmt/format.h>

namespace spillway::web {

FlowGraph FlowGraph::of(const Compilation& compilation, FunctionId function, const FunctionReport& report) {
  constexpr float kWidth = 116;
  constexpr float kHeight = 40;
  FlowGraph graph{reportOnFlow(compilation, function, report)};
  if (graph.blocks.size() > kMostBlocks) return graph;
  Successors successors;
  for (const BlockReport& block : graph.blocks) {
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

std::string titleOf(const BlockReport& block, const FunctionReport& function) {
  const InstructionReport& first = function.instructions[block.instructions.first];
  if (!first.label.empty()) return first.label;
  return first.offset == 0 ? "entry" : fmt::format("{:#x}", first.offset);
}

std::string summaryOf(const BlockReport& block, const FunctionReport& function) {
  const std::span<const InstructionReport> instructions = block.instructions.of(function.instructions);
  const bool isDeadEnd = !block.fallsInto && block.jumpsTo.empty();
  if (isDeadEnd && !instructions.back().note.empty()) return instructions.back().note;
  const auto [first, last] = std::minmax_element(instructions.begin(), instructions.end(),
                                                 [](const auto& a, const auto& b) { return a.line < b.line; });
  return first->line == last->line ? fmt::format("line {}", first->line)
                                   : fmt::format("lines {}–{}", first->line, last->line);
}

}  // namespace spillway::web
