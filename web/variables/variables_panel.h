#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "web/parts/views.h"
#include "web/run/run_variable.h"

namespace spillway::web {

class VariablesPanel final : public PanelView {
 public:
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  void drawList(Workspace& workspace, const Panel& panel, const ImRect& area);
  void followRun(const DebugSession& session, uint64_t rowsInView);
  void followPointer(const Workspace& workspace, bool isPointerHere, uint64_t rowsInView);

  RowScroller scroller_;
  std::pair<uint64_t, std::optional<size_t>> seenPosition_;  // a step, and one of its stops
  size_t seenFrames_ = 0;
  std::optional<RunVariable> seenLit_;
};

}  // namespace spillway::web
