#include "web/ui/lines.h"

#include <algorithm>
#include <cmath>

#include "web/ui/draw.h"
#include "web/ui/theme.h"

namespace spillway::web::draw {
namespace {

float lengthOf(ImVec2 step) { return std::sqrt(ImLengthSqr(step)); }

// At most half way, which leaves the other half to the next corner.
ImVec2 stepTowards(ImVec2 from, ImVec2 to, float distance) {
  return from + (to - from) * std::min(0.5f, distance / std::max(lengthOf(to - from), 1.0f));
}

}  // namespace

void line(ImVec2 from, ImVec2 to, ImU32 colour, float thickness) {
  ImGui::GetWindowDrawList()->AddLine(from, to, ImGui::GetColorU32(colour), thickness);
}

void route(std::span<const ImVec2> points, ImU32 colour, float thickness) {
  constexpr int kSegmentsPerCorner = 5;
  ImDrawList& drawList = *ImGui::GetWindowDrawList();
  drawList.PathLineTo(points.front());
  for (size_t index = 1; index + 1 < points.size(); ++index) {
    drawList.PathLineTo(stepTowards(points[index], points[index - 1], px(8)));
    drawList.PathBezierQuadraticCurveTo(points[index], stepTowards(points[index], points[index + 1], px(8)),
                                        kSegmentsPerCorner);
  }
  const ImVec2 last = points.back() - points[points.size() - 2];
  const ImVec2 direction = last / std::max(lengthOf(last), 1.0f);
  drawList.PathLineTo(points.back() - direction * px(2));
  drawList.PathStroke(ImGui::GetColorU32(colour), 0, thickness);
  arrowhead(points.back(), direction, px(7), colour);
}

void arrowhead(ImVec2 tip, ImVec2 direction, float length, ImU32 colour) {
  const ImVec2 base = tip - direction * length;
  const ImVec2 side = ImVec2{-direction.y, direction.x} * (length * 0.55f);
  const ImVec2 corners[] = {tip, base + side, base - side};
  polygon(corners, colour);
}

void dashes(const ImRect& bar, ImU32 colour) {
  const ImRect& clip = ImGui::GetCurrentWindowRead()->ClipRect;
  const float pitch = px(5);
  const float top = bar.Min.y + pitch * std::floor(std::max(0.0f, clip.Min.y - bar.Min.y) / pitch);
  const auto count = static_cast<int>(std::ceil((std::min(bar.Max.y, clip.Max.y) - top) / pitch));
  for (int dash = 0; dash < count; ++dash) {
    const float y = top + pitch * static_cast<float>(dash);
    fill({bar.Min.x, y, bar.Max.x, std::min(y + px(2), bar.Max.y)}, colour);
  }
}

void dot(ImVec2 centre, float radius, ImU32 colour) {
  ImGui::GetWindowDrawList()->AddCircleFilled(centre, radius, ImGui::GetColorU32(colour));
}

}  // namespace spillway::web::draw
