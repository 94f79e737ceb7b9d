#include "web/arrangement.h"

#include <algorithm>
#include <tuple>

#include "web/ui/tabs.h"
#include "web/ui/theme.h"

namespace spillway::web {

void Arrangement::fit(ImVec2 screen, bool isCompact) {
  if (screen.x >= px(1000)) {
    ownColumns_ = isCompact || screen.y < px(520) ? 2 : kCards;
  } else {
    ownColumns_ = screen.x >= px(660) ? 1 : 0;
  }
  if (ownColumns_ < kCards && hasOwnColumn(open_)) open_ = static_cast<Card>(ownColumns_);
}

bool Arrangement::shows(Card card) const { return hasOwnColumn(card) || card == open_; }

void Arrangement::arrange(const Workspace& workspace, const ImRect& area) {
  ownColumns_ == kCards ? arrangeAll(workspace, area) : arrangeInTabs(workspace, area);
}

void Arrangement::arrangeAll(const Workspace& workspace, const ImRect& area) {
  const auto [left, right] = sourceFromOutput_.split(area);
  const auto [source, results] = sourceFromResults_.split(left);
  const auto [output, details] =
      (workspace.enlargesDetails ? outputFromLargeDetails_ : outputFromDetails_).split(right);
  const auto [code, frame] = codeFromFrame_.split(output);
  areas_ = {source, code, frame, details, results};
}

void Arrangement::arrangeInTabs(const Workspace& workspace, ImRect area) {
  if (ownColumns_ >= 1)
    std::tie(areas_[0], area) = (ownColumns_ == 1 ? sourceFromTabs_ : sourceFromOutput_).split(area);
  if (ownColumns_ >= 2) std::tie(areas_[1], area) = codeFromTabs_.split(area);

  const std::array<std::string_view, kCards> titles = {"Source", "Code", workspace.session() ? "Stack" : "Frame",
                                                       "Details", workspace.document.hasErrors() ? "Errors" : "Tests"};
  const ImRect strip{area.Min, area.GetTR() + px(0, 32)};
  size_t tab = static_cast<size_t>(open_) - ownColumns_;
  drawTabs("card:", std::span(titles).subspan(ownColumns_), tab, strip);
  open_ = static_cast<Card>(ownColumns_ + tab);
  area.Min.y = strip.Max.y + px(4);
  std::fill(areas_.begin() + static_cast<ptrdiff_t>(ownColumns_), areas_.end(), area);
}

}  // namespace spillway::web
