#pragma once

#include <cstddef>

#include "web/ui/layout.h"

namespace spillway::web {

/// Rows of one height, in the content of a ScrollArea.
struct RowGrid {
  /// The row after the last has the bottom of all.
  float topOf(size_t row) const { return top + height * static_cast<float>(row); }
  RowRange visibleIn(const ScrollArea& scroll, size_t count) const { return scroll.visibleRows(top, height, count); }

  /// On the screen, and across the view.
  ImRect boxOf(size_t row, const ScrollArea& scroll) const {
    const float y = scroll.origin().y + topOf(row);
    return {scroll.view().Min.x + margin, y, scroll.view().Max.x - margin, y + height};
  }

  float top;
  float height;
  float margin = 0;  // at either side
};

}  // namespace spillway::web
