#pragma once

#include <span>
#include <string>
#include <string_view>

#include <imgui_internal.h>

namespace spillway::web {

struct Tab {
  std::string_view title;
  std::string_view purpose = {};
  bool isUnderMore = false;
  bool hasError = false;
};

/// A row of tabs from the left of `room`, and a "More" menu for those that belong there or do not fit. The open one is
/// always in the row. Each one's landmark is `prefix` and its title. A click or an arrow key changes `open`. Returns
/// the x where the row ends.
float drawTabs(const std::string& prefix, std::span<const Tab> tabs, size_t& open, const ImRect& room);

/// The landmark of a row's menu. Several rows have one, so it goes by the first tab.
std::string nameOfMore(const Tab& first);

}  // namespace spillway::web
