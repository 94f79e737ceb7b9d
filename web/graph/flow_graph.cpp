#include "web/graph/flow_graph.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/render/listing.h"

namespace spillway::web {
namespace {

// In CSS pixels, by an average letter. All have one width, so one long name may widen them only so far.
float widthOfBlocks(const std::vector<inspect::BlockReport>& blocks, const inspect::FunctionReport& function) {
  constexpr size_t kCellsBesideTitle = 6;  // for the mnemonic of its jump
  size_t longest = 0;
  for (const inspect::BlockReport& block : blocks)
    longest =
        std::max({longest, cellsOf(titleOf(block, function)) + kCellsBesideTitle, cellsOf(summaryOf(block, function))});
  return std::clamp(6.6f * static_cast<float>(longest) + 16, 116.0f, 176.0f);
}

}  // namespace

FlowGraph FlowGraph::of(const Compilation& compilation, FunctionId function, const inspect::FunctionReport& report) {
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
  const float width = std::round(widthOfBlocks(graph.blocks, report));
  graph.downwards = GraphLayout::of(successors, ranks, {kHeight, width});
  graph.rightwards = GraphLayout::of(successors, ranks, {width, kHeight});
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
