#include "web/app/bar_layout.h"

#include <algorithm>
#include <utility>

namespace spillway::web {
namespace {

/// What is still free of a row.
struct BarRoom {
  float left;
  float right;

  bool holds(const BarItem& item) const { return item.width <= right - left; }
};

}  // namespace

BarLayout layOutBar(std::span<const BarItem> items, float width) {
  std::vector<BarRoom> rows{{0, width}};
  std::vector<BarSpot> spots(items.size());
  for (size_t index = 0; index < items.size(); ++index) {
    const BarItem& item = items[index];
    if (item.isAtRight) continue;
    if (!rows.back().holds(item)) rows.push_back({0, width});
    spots[index] = {rows.size() - 1, rows.back().left};
    rows.back().left += item.width;
  }
  for (size_t index = items.size(); index-- > 0;) {
    const BarItem& item = items[index];
    if (!item.isAtRight) continue;
    auto row = std::find_if(rows.begin(), rows.end(), [&](const BarRoom& room) { return room.holds(item); });
    if (row == rows.end()) row = rows.insert(row, {0, width});
    row->right -= item.width;
    spots[index] = {static_cast<size_t>(row - rows.begin()), row->right};
  }
  return {rows.size(), std::move(spots)};
}

}  // namespace spillway::web
