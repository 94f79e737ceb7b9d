#pragma once

#include <string>
#include <vector>

#include "web/ui/draw.h"

namespace spillway::web {

/// Lines of text in columns, each as wide as its widest cell.
class Table {
 public:
  struct Cell {
    draw::Pen pen;
    std::string text;
  };
  using Row = std::vector<Cell>;

  static float rowHeight();

  /// A cell that is wider than `widestCell` ends in an ellipsis.
  Table(std::vector<Row> rows, float widestCell);

  size_t rowCount() const { return rows_.size(); }
  ImVec2 size() const;
  ImRect boxOf(size_t row, ImVec2 topLeft) const;
  void paint(ImVec2 topLeft) const;

 private:
  std::vector<Row> rows_;
  std::vector<float> widths_;
};

}  // namespace spillway::web
