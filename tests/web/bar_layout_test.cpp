#include "web/app/bar_layout.h"

#include <random>
#include <vector>

#include <gtest/gtest.h>

namespace spillway::web {
namespace {

TEST(BarLayout, PutsWhatIsLeftOverInTheHighestRowWithRoom) {
  const BarItem items[] = {{60}, {30}, {40}, {50, true}, {10, true}};
  const BarLayout layout = layOutBar(items, 100);
  ASSERT_EQ(layout.rowCount, 2U);
  const std::pair<size_t, float> spots[] = {{0, 0}, {0, 60}, {1, 0}, {1, 50}, {0, 90}};
  for (size_t index = 0; index < std::size(items); ++index)
    EXPECT_EQ(std::pair(layout.spots[index].row, layout.spots[index].left), spots[index]) << index;
}

TEST(BarLayout, NothingOverlapsOrLeavesTheBarAtAnyWidth) {
  std::mt19937 random(1);
  for (int pixels = 120; pixels < 900; ++pixels) {
    const auto width = static_cast<float>(pixels);
    std::vector<BarItem> items(10);
    for (BarItem& item : items) item = {static_cast<float>(1 + random() % 120), random() % 2 == 0};
    const std::vector<BarSpot> spots = layOutBar(items, width).spots;
    const auto endOf = [&](size_t index) { return spots[index].left + items[index].width; };
    for (size_t one = 0; one < items.size(); ++one) {
      ASSERT_TRUE(spots[one].left >= 0 && endOf(one) <= width) << width;
      for (size_t other = 0; other < one; ++other) {
        const bool areApart = endOf(one) <= spots[other].left || endOf(other) <= spots[one].left;
        ASSERT_TRUE(spots[one].row != spots[other].row || areApart) << width;
      }
    }
  }
}

}  // namespace
}  // namespace spillway::web
