#pragma once

#include <cstdint>
#include <optional>

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// What the frame panel becomes during a run: every active frame, highest address first, with what is in it now.
class StackPanel {
 public:
  /// The workspace must have a session.
  void draw(Workspace& workspace, const ImRect& area);

 private:
  void follow(const DebugSession& session, uint64_t rowsInView);
  void followPointer(const Workspace& workspace, bool isPointerHere, uint64_t rowsInView);

  RowScroller scroller_;
  uint64_t seenStep_ = 0;
  uint64_t seenRows_ = 0;
  std::optional<RunVariable> seenLit_;
};

}  // namespace spillway::web
