#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace spillway::web {

struct BarItem {
  float width = 0;  // with the gap beside it
  bool isAtRight = false;
};

struct BarSpot {
  size_t row = 0;
  float left = 0;
};

struct BarLayout {
  size_t rowCount = 1;
  std::vector<BarSpot> spots;  // one for each item
};

/// Puts a bar's items in as many rows as they need. Those at the left run on like words. Those at the right, the last
/// first, each take the highest row that still has room.
BarLayout layOutBar(std::span<const BarItem> items, float width);

}  // namespace spillway::web
