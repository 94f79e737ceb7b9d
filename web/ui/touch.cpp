#include "web/ui/touch.h"

#include <utility>

#include <imgui_internal.h>

namespace spillway::web::touch {
namespace {

struct State {
  int frameOnHandle = -1;
  ImGuiWindow* window = nullptr;  // ImGui frees none before it ends
  float unusedPan = 0;
} state;

}  // namespace

void letLastItemBeDragged() {
  if (ImGui::IsItemHovered()) state.frameOnHandle = ImGui::GetFrameCount();
}

bool begin() {
  state.window = ImGui::GetCurrentContext()->HoveredWindow;
  state.unusedPan = 0;
  return state.frameOnHandle == ImGui::GetFrameCount();
}

void liftPointer() {
  ImGuiIO& io = ImGui::GetIO();
  if (io.MouseSource == ImGuiMouseSource_TouchScreen) io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
}

void pan(ImVec2 distance) {
  ImGuiWindow* window = state.window;
  if (!window) return;
  state.unusedPan += distance.y;
  if ((window->Flags & ImGuiWindowFlags_NoScrollWithMouse) != 0) return;
  window->Scroll = ImClamp(window->Scroll - distance, {0, 0}, window->ScrollMax);
}

float takePan() { return state.window == ImGui::GetCurrentWindowRead() ? std::exchange(state.unusedPan, 0) : 0; }

}  // namespace spillway::web::touch
