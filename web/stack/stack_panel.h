#pragma once

#include <cstdint>
#include <optional>

#include "web/parts/views.h"
#include "web/stack/stack_feature.h"

namespace spillway::web {

class StackPanel final : public PanelView {
 public:
  explicit StackPanel(StackFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override;

 private:
  void follow(const DebugSession& session, uint64_t rowsInView);
  void followPointer(const Workspace& workspace, bool isPointerHere, uint64_t rowsInView);

  StackFeature& feature_;
  RowScroller scroller_;
  uint64_t seenStep_ = 0;
  uint64_t seenRows_ = 0;
  std::optional<RunVariable> seenLit_;
};

}  // namespace spillway::web
