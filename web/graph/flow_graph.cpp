#include "web/graph/flow_graph.h"

#include <algorithm>
#include <span>
#include <string_view>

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

std::string contentsOf(const inspect::BlockReport& block, const inspect::FunctionReport& function) {
  return fmt::format("{}, {}", summaryOf(block, function), counted(block.instructions.count, "instruction"));
}

std::string excerptOf(const inspect::BlockReport& block, const inspect::FunctionReport& function) {
  constexpr size_t kMostShown = 12;
  const std::span<const inspect::InstructionReport> all = block.instructions.of(function.instructions);
  std::vector<std::string_view> lines;
  for (const inspect::InstructionReport& instruction : all.first(std::min(all.size() - 1, kMostShown)))
    lines.emplace_back(instruction.text);
  if (all.size() > kMostShown + 1) lines.emplace_back("…");
  lines.emplace_back(all.back().text);
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace spillway::web
