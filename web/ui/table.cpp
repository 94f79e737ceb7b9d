#include "web/ui/table.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "web/ui/theme.h"

namespace spillway::web {
namespace {

float padding() { return px(6); }

}  // namespace

float Table::rowHeight() { return px(19); }

Table::Table(std::vector<Row> rows, float widestCell) : rows_(std::move(rows)) {
  for (const Row& row : rows_) {
    widths_.resize(std::max(widths_.size(), row.size()));
    for (size_t column = 0; column < row.size(); ++column) {
      const float width = std::min(draw::widthOf(row[column].pen.font, row[column].text), widestCell);
      widths_[column] = std::max(widths_[column], width + 2 * padding());
    }
  }
}

ImVec2 Table::size() const {
  return {std::accumulate(widths_.begin(), widths_.end(), 0.0f), rowHeight() * static_cast<float>(rows_.size())};
}

ImRect Table::boxOf(size_t row, ImVec2 topLeft) const {
  topLeft.y += rowHeight() * static_cast<float>(row);
  return {topLeft, topLeft + ImVec2{size().x, rowHeight()}};
}

void Table::paint(ImVec2 topLeft) const {
  for (size_t index = 0; index < rows_.size(); ++index) {
    const ImRect box = boxOf(index, topLeft);
    if (!ImGui::IsRectVisible(box.Min, box.Max)) continue;
    ImVec2 at{box.Min.x + padding(), box.GetCenter().y};
    for (size_t column = 0; column < rows_[index].size(); ++column) {
      const Cell& cell = rows_[index][column];
      draw::textWithin(cell.pen, at, at.x + widths_[column] - 2 * padding(), cell.text);
      at.x += widths_[column];
    }
  }
}

}  // namespace spillway::web
