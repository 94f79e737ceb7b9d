#pragma once

#include <cstdint>
#include <optional>

#include "web/model/workspace.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The listing: each instruction's line, offset, bytes by field, and text.
class CodePanel {
 public:
  void draw(Workspace& workspace, const ImRect& area, bool hasKeyboard);

 private:
  std::optional<ImRect> takeReveal(const Attention& attention, const Listing& listing, bool isPointerHere);

  uint64_t seenAttention_ = 0;
  float width_ = 0;  // of the rows that were last in view
};

}  // namespace spillway::web
