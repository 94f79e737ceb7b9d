#include "web/ui/landmarks.h"

#include <utility>
#include <vector>

namespace spillway::web::landmarks {
namespace {

std::vector<std::pair<std::string, ImRect>> drawn;

}  // namespace

void clear() { drawn.clear(); }

void add(std::string name, ImRect area, bool isLit) {
  const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
  area.ClipWithFull(window.ClipRect);
  if (window.Hidden || area.GetArea() <= 0) return;
  if (isLit) drawn.emplace_back("lit:" + name, area);
  drawn.emplace_back(std::move(name), area);
}

void addLastItem(std::string name) { add(std::move(name), {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}); }

std::optional<ImRect> find(std::string_view name) {
  for (const auto& [candidate, area] : drawn) {
    if (candidate == name) return area;
  }
  return std::nullopt;
}

}  // namespace spillway::web::landmarks
