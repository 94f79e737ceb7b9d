#pragma once

#include <string_view>

#include <imgui_internal.h>

/// Gives the keyboard all that a panel gives the pointer. While its area has the focus, the arrow keys move ImGui's
/// pointer from one of its things to the next, and Enter clicks.
namespace spillway::web::explorer {

/// Makes the current window's `view` a stop for Tab. Returns how far the keys ask it to scroll.
ImVec2 explore(std::string_view name, const ImRect& view);

/// Whether the pointer is on `box`, which the arrow keys can then reach.
bool isPointedAt(const ImRect& box);

/// Takes the pointer away once the focus has left.
void endFrame();

}  // namespace spillway::web::explorer
