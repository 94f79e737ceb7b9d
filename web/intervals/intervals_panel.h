#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "web/document/function_key.h"
#include "web/intervals/interval_lanes.h"
#include "web/parts/selection_follower.h"
#include "web/parts/views.h"

namespace spillway::web {

class IntervalsPanel final : public PanelView {
 public:
  void draw(Workspace& workspace, Panel& panel) override;

 private:
  void follow(const Workspace& workspace);
  void chooseSpill(Workspace& workspace, uint32_t spill);
  /// Takes its room off the bottom of `body`.
  void drawSpill(Workspace& workspace, ImRect& body);

  FunctionKey key_;
  inspect::IntervalReport intervals_;
  std::vector<Lane> lanes_;
  SelectionFollower follower_;
  std::optional<InstructionRef> seenSelection_;
  uint32_t spill_ = 0;
  float width_ = 0;  // of what was last in view
};

}  // namespace spillway::web
