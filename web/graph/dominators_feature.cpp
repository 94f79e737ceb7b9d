#include "web/graph/dominators_feature.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/render/analyses.h"
#include "core/render/flow_words.h"

namespace spillway::web {

std::string DominatorsFeature::analyse(const inspect::StageReport& report) {
  Result<inspect::DominanceReport> found = render::dominanceOf(report, *functionKey().compilation);
  if (!found) return found.error();
  found_ = std::move(*found);
  graph_ = render::diagramOfFlow(report);
  render::addPhiRows(*found_, report, graph_);
  tree_ = render::diagramOfTree(*found_, report);
  return "";
}

std::span<const Sheet::Alternative> DominatorsFeature::pictures() const {
  static constexpr Sheet::Alternative kPictures[] = {{"tree", "", "Beside the graph, where there is room"},
                                                     {"graph", "", "With the phis"},
                                                     {"table", "", "Every frontier, loop and phi"}};
  return kPictures;
}

StageFeature::Mark DominatorsFeature::markOf(uint32_t block) {
  const std::optional<uint32_t> chosen = focus();
  if (!chosen) return Mark::None;
  if (block == *chosen) return Mark::Chosen;
  if (analysis::has(found_->dominance.frontiers[*chosen], block)) return Mark::Frontier;
  return found_->dominance.dominates(*chosen, block) ? Mark::Related : Mark::None;
}

void DominatorsFeature::describeWords(Sheet& sheet) {
  if (const std::optional<uint32_t> block = focus()) {
    describeBlock(sheet, *block);
  } else {
    sheet.text("Choose a block to see what it dominates, its frontier, and the reasons for its phis.");
  }
  sheet.text(render::kWhoseDominators, {.tone = Tone::Quiet});
}

void DominatorsFeature::describeBlock(Sheet& sheet, uint32_t block) {
  constexpr size_t kMostReasons = 12;
  const analysis::Dominance& dominance = found_->dominance;
  const auto group = sheet.group({.name = "dominance:block"});
  analysis::Set dominated;
  for (uint32_t other = 0; other < dominance.parents.size(); ++other) {
    if (dominance.dominates(block, other)) dominated.push_back(other);
  }
  const analysis::Set& frontier = dominance.frontiers[block];
  const auto setOf = [&](std::span<const uint32_t> blocks) { return asCode(render::setOfBlocks(blocks, report())); };
  sheet.text(asCode(report().nameOf(block)) + " dominates " + (block == 0 ? "every block" : setOf(dominated)) +
             ". Its frontier is " + (frontier.empty() ? "empty" : setOf(frontier)) + ".");

  size_t phiCount = 0;
  for (const bool exists : {true, false}) {
    for (const analysis::Phi& phi : found_->phis) {
      if (phi.block == block && phi.exists() == exists && ++phiCount <= kMostReasons) describePhi(sheet, phi);
    }
  }
  if (phiCount > kMostReasons) sheet.text(fmt::format("The table has {} more.", phiCount - kMostReasons));
  for (const uint32_t member : std::span(frontier).first(std::min(frontier.size(), kMostReasons)))
    sheet.text(toned(Tone::Warning, "frontier: ") + render::reasonForFrontier(block, member, *found_, report()) + ".");
  if (const uint32_t loop = report().nest.innermost[block]; loop != analysis::kNone)
    sheet.text("Its loop " + render::textOfLoop(loop, *found_, report()) + ".");
}

void DominatorsFeature::describePhi(Sheet& sheet, const analysis::Phi& phi) {
  const std::string name = fmt::format("phi:{}@{}", report().flow.values[phi.value].name, report().nameOf(phi.block));
  sheet.text(toned(phi.exists() ? Tone::Accent : Tone::Quiet, render::headingOf(phi, report()) + ": ") +
                 render::reasonFor(phi, report()) + ".",
             {.name = name});
}

void DominatorsFeature::describeTables(Sheet& sheet) {
  const analysis::Dominance& dominance = found_->dominance;
  {
    const std::optional<uint32_t> current = focus();
    const auto [first, end] = sheet.page("dominators", dominance.parents.size(), current);
    const auto table = sheet.table("The dominator tree", {"Block", "Immediate dominator", "Frontier"});
    for (auto block = static_cast<uint32_t>(first); block < end; ++block) {
      const std::string name = "dominance:" + report().nameOf(block);
      sheet.row(
          {blockSelector(sheet, block), block == 0 ? Phrase("none") : asCode(report().nameOf(dominance.parents[block])),
           asCode(render::setOfBlocks(dominance.frontiers[block], report()))},
          {.name = name, .isCurrent = block == current});
    }
  }
  describeLoops(sheet);
  describePhis(sheet);
}

void DominatorsFeature::describeLoops(Sheet& sheet) {
  const size_t count = found_->loops.size();
  sheet.subheading(count == 0 ? "No loops" : "Loops");
  if (count == 0) return;
  const auto [first, end] = sheet.page("loops", count);
  const auto list = sheet.list({.name = "dominance:loops"});
  for (size_t index = first; index < end; ++index)
    sheet.text(render::textOfLoop(static_cast<uint32_t>(count - 1 - index), *found_, report()) + ".");
}

void DominatorsFeature::describePhis(Sheet& sheet) {
  const std::vector<analysis::Phi>& phis = found_->phis;
  sheet.subheading(phis.empty() ? "No phis" : "Phis");
  if (phis.empty()) return;
  const auto [first, end] = sheet.page("phis", phis.size());
  const auto list = sheet.list({.name = "dominance:phis"});
  for (size_t index = first; index < end; ++index) describePhi(sheet, phis[index]);
}

}  // namespace spillway::web
