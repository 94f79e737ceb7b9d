#include "web/graph/graph_feature.h"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "core/render/analyses.h"
#include "core/render/flow_words.h"
#include "core/render/listing.h"

namespace spillway::web {

std::string GraphFeature::analyse(const inspect::StageReport& report) {
  diagram_ = {};
  if (std::string why = render::whyNoFlow(report); !why.empty()) return why;
  diagram_ = render::diagramOfFlow(report);
  if (report.stage.is != inspect::FlowStage::Is::Machine) return "";
  // A stub has no label, and nothing else would say what it is for.
  for (uint32_t block = 0; block < diagram_.nodes.size(); ++block) {
    const analysis::Flow::Block& own = report.flow.blocks[block];
    const inspect::Note& last = function().instructions[own.code.end() - 1].note;
    if (own.edges.empty() && !last.empty())
      diagram_.nodes[block].rows.push_back({render::Diagram::Row::Is::Fact, render::textOf(last)});
  }
  return "";
}

std::span<const Sheet::Alternative> GraphFeature::pictures() const {
  static constexpr Sheet::Alternative kPictures[] = {{"graph"}};
  return kPictures;
}

void GraphFeature::describeTables(Sheet& sheet) {
  const auto [first, end] = sheet.page("blocks", report().flow.blocks.size());
  const auto table = sheet.table("The blocks, in their order", {"Block", "Has", "Instructions", "Then"});
  for (auto block = static_cast<uint32_t>(first); block < end; ++block) describeBlock(sheet, block);
}

void GraphFeature::describeBlock(Sheet& sheet, uint32_t block) {
  constexpr size_t kMostShown = 50;
  const std::vector<analysis::Flow::Instruction>& instructions = report().flow.blocks[block].instructions;
  const std::string name = "block:" + report().nameOf(block);
  Phrase heading = blockSelector(sheet, block) + render::titleOf(block, report()).substr(report().nameOf(block).size());
  if (const std::string_view loop = render::loopHeadedBy(block, report()); !loop.empty())
    heading += Phrase(", ") + loop;
  if (hasRunIn(block)) heading += ", " + strong("the run is here");
  std::string code;
  for (const auto& [text, line] : std::span(instructions).first(std::min(instructions.size(), kMostShown)))
    code += (code.empty() ? "" : "\n") + text;
  if (instructions.size() > kMostShown) code += fmt::format("\n… and {} more", instructions.size() - kMostShown);
  const auto row = sheet.row({heading, summaryOf(block)}, {.name = name, .isCurrent = isLit(block)});
  sheet.code(code);
  sheet.text(render::waysOutOf(block, report()));
}

}  // namespace spillway::web
