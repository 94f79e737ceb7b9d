#pragma once

#include <cmath>

#include "web/intervals/chart_view.h"
#include "web/ui/theme.h"

namespace spillway::web {

/// A column of the chart on the screen. Its title stays at the top, and the rest scrolls under that.
class ChartArea {
 public:
  /// While it lives, nothing is drawn outside a box.
  class Clip {
   public:
    explicit Clip(const ImRect& box) { ImGui::PushClipRect(box.Min, box.Max, true); }
    Clip(const Clip&) = delete;
    Clip& operator=(const Clip&) = delete;
    ~Clip() { ImGui::PopClipRect(); }
  };

  static float headerHeight() { return px(22); }

  ChartArea(const ScrollArea& scroll, RowRange rows, float left, float width)
      : scroll_(scroll),
        rows_(rows),
        title_(left, scroll.view().Min.y, left + width, scroll.view().Min.y + headerHeight()) {}

  const ImRect& title() const { return title_; }
  /// Across the whole view, since words may run on past their column.
  ImRect belowTitles() const { return {{scroll_.view().Min.x, title_.Max.y}, scroll_.view().Max}; }
  float left() const { return title_.Min.x; }
  float right() const { return title_.Max.x; }

  RowRange rows() const { return rows_; }
  Tick top() const { return topOf(static_cast<uint32_t>(rows_.first)); }
  Tick bottom() const { return topOf(static_cast<uint32_t>(rows_.end)); }
  float yOf(Tick tick) const {
    const RowGrid grid = chartGrid();
    return std::floor(scroll_.origin().y + grid.top + grid.height * static_cast<float>(tick) / 2);
  }

  /// Only what is not clipped can be.
  bool isPointedAt(ImRect box) const {
    box.ClipWithFull(ImGui::GetCurrentWindowRead()->ClipRect);
    return box.GetArea() > 0 && scroll_.isPointedAt(box);
  }

 private:
  const ScrollArea& scroll_;
  RowRange rows_;
  ImRect title_;
};

}  // namespace spillway::web
