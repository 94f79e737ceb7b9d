#pragma once

#include <span>
#include <string>
#include <string_view>

#include <imgui_internal.h>

namespace spillway::web {

/// A row of tabs from the left of `room`. Those that do not fit go into a menu, but never the open one. Each one's
/// landmark is `prefix` and its title. A click or an arrow key changes `open`. Returns the x where the row ends.
float drawTabs(const std::string& prefix, std::span<const std::string_view> titles, size_t& open, const ImRect& room);

}  // namespace spillway::web
