#include "web/graph/graph_feature.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "web/document/words.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

std::string waysOutOf(uint32_t index, const FlowGraph& graph, const inspect::FunctionReport& function) {
  const inspect::BlockReport& block = graph.blocks[index];
  std::vector<std::string> ways;
  for (const GraphLayout::Edge& edge : graph.downwards.edges) {
    if (edge.from != index) continue;
    const std::string_view verb = block.fallsInto == edge.to ? "runs on into" : "jumps to";
    const std::string title = titleOf(graph.blocks[edge.to], function);
    ways.push_back(fmt::format("{} {}{}", verb, title, edge.closesLoop ? ", closing a loop" : ""));
  }
  if (ways.empty())
    return fmt::format("ends in {}", function.mnemonicOf(function.instructions[block.instructions.end() - 1]));
  return fmt::format("{}", fmt::join(ways, "; "));
}

std::string_view loopHeadedBy(uint32_t block, const FlowGraph& graph) {
  for (const GraphLayout::Frame& frame : graph.downwards.frames) {
    if (frame.loop.header == block) return frame.loop.isIrreducible ? ", heads an irreducible loop" : ", heads a loop";
  }
  return "";
}

}  // namespace

void GraphFeature::describe(Sheet& sheet) {
  if (const std::string why = whyEmpty(); !why.empty()) return sheet.text(why);
  introduce(sheet, counted(graph().blocks.size(), "block"));
  const auto [first, end] = sheet.page("blocks", graph().blocks.size());
  const auto table = sheet.table("The blocks, in the order of their addresses", {"Block", "Has", "Then"});
  for (auto block = static_cast<uint32_t>(first); block < end; ++block) describeBlock(sheet, block);
}

// A text without labels has blocks only for rare cases, which the listing shows as well.
bool GraphFeature::hasSomethingToSay() const {
  if (!hasFunction()) return false;
  const auto& functions = workspace().document().listed()->outline().functions;
  return std::any_of(functions.begin(), functions.end(), [](const auto& each) { return !each.labels.empty(); });
}

std::string GraphFeature::whyEmpty() {
  if (!hasFunction()) return "A function's blocks, and the jumps between them, are shown here.";
  if (graph().blocks.size() <= FlowGraph::kMostBlocks) return "";
  return fmt::format("{} has {} blocks, and at most {} are shown. The listing has its jumps.", function().name,
                     withCommas(graph().blocks.size()), withCommas(FlowGraph::kMostBlocks));
}

const FlowGraph& GraphFeature::graph() {
  if (const FunctionKey key = functionKey(); key != key_) {
    key_ = key;
    graph_ = FlowGraph::of(*key.compilation, key.function, function());
  }
  return graph_;
}

Subject GraphFeature::subjectFor(uint32_t block) {
  const Slice instructions = graph().blocks[block].instructions;
  return {Subject::Is::Block, functionId(), instructions.first, instructions.count};
}

bool GraphFeature::isLit(uint32_t block) {
  const Slice instructions = graph().blocks[block].instructions;
  const Relatives& lit = workspace().attention().lit();
  const auto next = lit.instructions.lower_bound(instructions.first);
  return lit.function == functionId() && next != lit.instructions.end() && *next < instructions.end();
}

bool GraphFeature::hasRunIn(uint32_t block) {
  const DebugSession* session = workspace().run().session();
  const std::optional<InstructionRef> here = session ? session->here() : std::nullopt;
  return here && here->function == functionId() && inspect::blockOf(graph().blocks, here->index) == block;
}

void GraphFeature::describeBlock(Sheet& sheet, uint32_t index) {
  const inspect::BlockReport& block = graph().blocks[index];
  const std::string title = titleOf(block, function());
  const std::string name = "block:" + title;
  Phrase heading =
      selector(sheet, fmt::format("block={}", index), title, subjectFor(index)) + loopHeadedBy(index, graph());
  if (hasRunIn(index)) heading += ", " + strong("the run is here");
  sheet.row({heading, contentsOf(block, function()), waysOutOf(index, graph(), function())},
            {.name = name, .isCurrent = isLit(index)});
}

}  // namespace spillway::web
