#pragma once

#include <memory>

#include "web/graph/stage_feature.h"

namespace spillway::web {

/// The flow graph of the function in view.
class GraphFeature final : public StageFeature {
 public:
  explicit GraphFeature(Workspace& workspace) : StageFeature(workspace, "graph") {}

  // A text without labels has blocks only for rare cases, which the listing shows as well.
  bool hasSomethingToSay() const override { return hasLabels(); }

  const render::Diagram& diagram() const { return diagram_; }

 private:
  std::string analyse(const inspect::StageReport& report) override;
  std::string_view purpose() const override {
    return "A function's blocks, and the jumps between them, are shown here.";
  }
  std::span<const Sheet::Alternative> pictures() const override;
  bool offersMachineCode() const override { return true; }
  void describeTables(Sheet& sheet) override;
  void describeBlock(Sheet& sheet, uint32_t block);

  render::Diagram diagram_;
};

std::unique_ptr<View> viewOf(GraphFeature& feature);

}  // namespace spillway::web
