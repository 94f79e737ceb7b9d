#include "web/intervals/chart_columns.h"

#include <algorithm>

#include "core/base/utf8.h"

namespace spillway::web {
namespace {

constexpr size_t kCellsOfBar = 3;
constexpr size_t kCellsAfterTitle = 2;
constexpr size_t kShortenedTitle = 9;
constexpr size_t kShortenedText = 34;

size_t widthWithTitleOf(const Lane& lane, size_t title) {
  return std::max(title + kCellsAfterTitle, lane.longestPlace + kCellsOfBar);
}
size_t wholeWidthOf(const Lane& lane) { return widthWithTitleOf(lane, cellsOf(lane.title)); }
size_t leastWidthOf(const Lane& lane) { return std::min(wholeWidthOf(lane), widthWithTitleOf(lane, kShortenedTitle)); }

size_t totalWidthOf(const ChartColumns& columns) {
  size_t total = columns.textWidth;
  for (const ChartColumns::Column& column : columns.lanes) total += column.width;
  return total;
}

void widen(size_t& width, size_t wanted, size_t& spare) {
  const size_t more = std::min(spare, wanted - width);
  width += more;
  spare -= more;
}

}  // namespace

ChartColumns ChartColumns::of(std::span<const Lane> lanes, Tick top, Tick bottom, size_t longestText, size_t room) {
  ChartColumns columns{.textWidth = std::min({longestText, kShortenedText, room / 2})};
  for (const Lane& lane : lanes) columns.lanes.push_back({&lane, leastWidthOf(lane)});
  if (totalWidthOf(columns) > room)
    std::erase_if(columns.lanes, [&](const Column& column) { return column.lane->barsWithin(top, bottom).empty(); });

  size_t spare = room - std::min(room, totalWidthOf(columns));
  for (Column& column : columns.lanes) widen(column.width, wholeWidthOf(*column.lane), spare);
  widen(columns.textWidth, longestText, spare);
  return columns;
}

}  // namespace spillway::web
