#pragma once

#include <cmath>
#include <optional>
#include <span>

#include <imgui_internal.h>

namespace spillway::web {

/// Which box an arrow key leads to: the nearest in its direction, favouring those that are in line with `from`.
inline std::optional<size_t> neighbourOf(ImVec2 from, ImVec2 arrow, std::span<const ImRect> boxes) {
  const ImGuiAxis across = arrow.x == 0 ? ImGuiAxis_X : ImGuiAxis_Y;
  std::optional<size_t> nearest;
  float least = FLT_MAX;
  for (size_t index = 0; index < boxes.size(); ++index) {
    const ImRect& box = boxes[index];
    const ImVec2 offset = box.GetCenter() - from;
    const float ahead = ImDot(offset, arrow);
    const float outOfLine = std::abs((ImClamp(from, box.Min, box.Max) - from)[across]);
    const float distance = ahead + 8 * outOfLine + std::abs(offset[across]) / 64;
    if (ahead < 3 || distance >= least) continue;
    least = distance;
    nearest = index;
  }
  return nearest;
}

}  // namespace spillway::web
