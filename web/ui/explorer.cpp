#include "web/ui/explorer.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "web/ui/focus.h"
#include "web/ui/neighbour.h"
#include "web/ui/theme.h"
#include "web/ui/tooltips.h"

namespace spillway::web::explorer {
namespace {

struct State {
  const ImGuiWindow* window = nullptr;  // that is explored in this frame
  ImRect view;
  std::vector<ImRect> targets;
  std::optional<ImVec2> spot;
} state;

// ImGui notes the source with each event, so the next real one must not inherit this.
template <class Send>
void sendAsPen(Send send) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddMouseSourceEvent(ImGuiMouseSource_Pen);
  send(io);
  io.AddMouseSourceEvent(ImGuiMouseSource_Mouse);
}

void pointAt(ImVec2 spot) {
  state.spot = spot;
  sendAsPen([spot](ImGuiIO& io) { io.AddMousePosEvent(spot.x, spot.y); });
}

void click(ImVec2 spot) {
  pointAt(spot);
  sendAsPen([](ImGuiIO& io) {
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, true);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, false);
  });
}

ImVec2 followArrow(ImVec2 arrow) {
  if (!state.spot && !state.targets.empty()) {
    pointAt(state.targets.front().GetCenter());
    return {};
  }
  const std::optional<size_t> next = state.spot ? neighbourOf(*state.spot, arrow, state.targets) : std::nullopt;
  if (!next) return arrow * px(20);
  pointAt(state.targets[*next].GetCenter());
  return {};
}

ImVec2 followKey(float page) {
  constexpr float kAllTheWay = 1e9f;
  if (ImLengthSqr(focus::arrow()) != 0) return followArrow(focus::arrow());
  if (focus::key() == ImGuiKey_Enter && state.spot) click(*state.spot);
  if (focus::key() == ImGuiKey_PageUp) return {0, -page};
  if (focus::key() == ImGuiKey_PageDown) return {0, page};
  if (focus::key() == ImGuiKey_Home) return {0, -kAllTheWay};
  if (focus::key() == ImGuiKey_End) return {0, kAllTheWay};
  return {};
}

void leave() {
  if (state.spot && ImGui::GetIO().MouseSource == ImGuiMouseSource_Pen) pointAt({-FLT_MAX, -FLT_MAX});
  state = {};
}

void markSpot(ImVec2 spot) {
  const auto sizeAround = [spot](const ImRect& box) { return box.Contains(spot) ? box.GetArea() : FLT_MAX; };
  const auto isTighter = [&](const ImRect& a, const ImRect& b) { return sizeAround(a) < sizeAround(b); };
  const auto target = std::min_element(state.targets.begin(), state.targets.end(), isTighter);
  if (target == state.targets.end() || !target->Contains(spot)) return;
  ImGui::GetForegroundDrawList()->AddRect(target->Min, target->Max, palette().text, px(3), 0, px(1));
}

}  // namespace

ImVec2 explore(std::string_view name, const ImRect& view) {
  if (!focus::stop(name, view, focus::Kind::Area)) return {};
  if (focus::hasMoved()) leave();
  const ImVec2 scroll = followKey(view.GetHeight() - px(20));
  state.window = ImGui::GetCurrentWindowRead();
  state.view = view;
  state.targets.clear();
  return scroll;
}

bool isPointedAt(const ImRect& box) {
  if (state.window == ImGui::GetCurrentWindowRead() && state.view.Overlaps(box)) {
    state.targets.emplace_back(box).ClipWithFull(state.view);
  }
  if (!ImGui::IsWindowHovered() || !box.Contains(ImGui::GetMousePos())) return false;
  tooltips::notePointedAt(box);
  return true;
}

void endFrame() {
  if (!std::exchange(state.window, nullptr)) return leave();
  if (state.spot) markSpot(*state.spot);
}

}  // namespace spillway::web::explorer
