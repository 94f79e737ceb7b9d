#pragma once

#include <memory>
#include <optional>

#include "web/graph/stage_feature.h"

namespace spillway::web {

/// The dominator tree of the function in view, its frontiers and loops, and the reasons for its phis.
class DominatorsFeature final : public StageFeature {
 public:
  explicit DominatorsFeature(Workspace& workspace) : StageFeature(workspace, "dominators") {}

  bool hasSomethingToSay() const override { return isCoursework(); }

  /// The block in focus, what it dominates, and its frontier.
  Mark markOf(uint32_t block) override;
  const render::Diagram& graph() const { return graph_; }
  const render::Diagram& tree() const { return tree_; }

 private:
  std::string analyse(const inspect::StageReport& report) override;
  std::string_view purpose() const override { return "A function's dominator tree, loops and phis are shown here."; }
  std::span<const Sheet::Alternative> pictures() const override;
  void describeWords(Sheet& sheet) override;
  void describeBlock(Sheet& sheet, uint32_t block);
  void describePhi(Sheet& sheet, const analysis::Phi& phi);
  void describeTables(Sheet& sheet) override;
  void describeLoops(Sheet& sheet);
  void describePhis(Sheet& sheet);

  std::optional<inspect::DominanceReport> found_;
  render::Diagram graph_;
  render::Diagram tree_;
};

std::unique_ptr<View> viewOf(DominatorsFeature& feature);

}  // namespace spillway::web
