#pragma once

#include <string_view>

#include <imgui.h>

namespace spillway::web {

/// An instruction's text, in colours. Returns the x where it ends.
float drawAssembly(ImFont* font, ImVec2 at, std::string_view text);

}  // namespace spillway::web
