#include "web/registers/lanes_view.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

float laneRowHeight() { return px(21); }

// Lane counts are powers of two, so halving gives rows of equal length.
size_t lanesPerRow(const std::vector<std::string>& lanes, float width) {
  float widest = 0;
  for (const std::string& lane : lanes) widest = std::max(widest, draw::widthOf(fonts().smallCode, lane) + px(3));
  size_t count = lanes.size();
  while (count > 1 && widest * static_cast<float>(count) > width) count /= 2;
  return count;
}

}  // namespace

float heightOfLanes(const std::vector<std::string>& lanes, float width) {
  const size_t rows = lanes.size() / lanesPerRow(lanes, width);
  return laneRowHeight() * static_cast<float>(rows);
}

void drawLanes(const std::vector<std::string>& lanes, bool areBits, const ImRect& area,
               const std::vector<std::string>& names) {
  const size_t perRow = lanesPerRow(lanes, area.GetWidth());
  const ImVec2 pitch{std::floor(area.GetWidth() / static_cast<float>(perRow)), laneRowHeight()};
  for (size_t lane = 0; lane < lanes.size(); ++lane) {
    const size_t row = lane / perRow;
    const ImVec2 at = area.Min + pitch * ImVec2{static_cast<float>(lane % perRow), static_cast<float>(row)};
    const ImRect box{at + px(0, 2), at + pitch - px(2, 2)};
    const bool isZero = lanes[lane] == "0";
    draw::fill(box, areBits && !isZero ? withAlpha(palette().teal, 0.4f) : palette().panel, px(2));
    draw::textCentred({fonts().smallCode, isZero ? palette().faint : palette().text}, box.GetCenter(), lanes[lane]);
    for (const std::string& name : names) landmarks::add(fmt::format("lane:{}[{}]={}", name, lane, lanes[lane]), box);
  }
}

}  // namespace spillway::web
