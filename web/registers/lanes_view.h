#pragma once

#include <string>
#include <vector>

#include <imgui_internal.h>

namespace spillway::web {

/// The height that the lanes of a vector, or the bits of a mask, need in a given width.
float heightOfLanes(const std::vector<std::string>& lanes, float width);

/// A box for each, with lane 0 first as in a literal. `lane:NAME[N]=VALUE` marks each for scripts.
void drawLanes(const std::vector<std::string>& lanes, bool areBits, const ImRect& area,
               const std::vector<std::string>& names);

}  // namespace spillway::web
