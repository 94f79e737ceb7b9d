#include "web/ui/pointer.h"

#include <imgui_internal.h>

namespace spillway::web::pointer {
namespace {

bool areKeysInUse = false;

}  // namespace

void beginFrame() {
  for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
    switch (event.Type) {
      case ImGuiInputEventType_Key:
        areKeysInUse |= event.Key.Down;
        break;
      case ImGuiInputEventType_Text:
        areKeysInUse = true;
        break;
      case ImGuiInputEventType_MousePos:
      case ImGuiInputEventType_MouseWheel:
      case ImGuiInputEventType_MouseButton:
        areKeysInUse = false;
        break;
      default:
        break;
    }
  }
}

bool isLaidAside() { return areKeysInUse; }

}  // namespace spillway::web::pointer
