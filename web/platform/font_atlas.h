#pragma once

#include <set>
#include <string_view>

#include <imgui.h>

#include "web/platform/browser.h"
#include "web/ui/theme.h"

namespace spillway::web {

/// Rasterises the fonts at the screen's own resolution. Beyond Latin-1, it holds only the characters that were asked
/// for, and has the browser draw those that our fonts lack.
class FontAtlas {
 public:
  void require(std::string_view text);
  bool isCurrent(float scale) const { return scale == scale_ && !hasNewCharacters_; }
  Fonts build(float scale, const Browser& browser);

 private:
  void borrowMissingGlyphs(const Browser& browser) const;

  std::set<char32_t> extraCharacters_;
  /// ImGui keeps a pointer to these.
  ImVector<ImWchar> ranges_;
  float scale_ = 0;
  bool hasNewCharacters_ = false;
};

}  // namespace spillway::web
