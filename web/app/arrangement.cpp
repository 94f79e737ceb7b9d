#include "web/app/arrangement.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "web/lessons/lesson_panel.h"
#include "web/ui/tabs.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

const char* titleOfResults(const Workspace& workspace) {
  if (workspace.resultTab == Workspace::ResultTab::Variables) return "Variables";
  return workspace.document.hasErrors() ? "Errors" : "Tests";
}

std::string_view titleOf(Card card, const Workspace& workspace) {
  const std::array titles = {
      "Source", "Code", workspace.session() ? "Stack" : "Frame", "Details", titleOfResults(workspace), "Lesson"};
  return titles[static_cast<size_t>(card)];
}

}  // namespace

void Arrangement::fit(ImVec2 screen, bool isCompact, bool hasLesson) {
  hasLesson_ = hasLesson;
  if (screen.x >= px(1000)) {
    ownColumns_ = isCompact || screen.y < px(520) ? 2 : kCards;
  } else {
    ownColumns_ = screen.x >= px(660) ? 1 : 0;
  }
  const bool isTab = !hasOwnColumn(open_) && shows(open_);
  if (ownColumns_ < kCards && !isTab) open_ = static_cast<Card>(ownColumns_);
}

bool Arrangement::shows(Card card) const {
  return (hasOwnColumn(card) || card == open_) && (hasLesson_ || card != Card::Lesson);
}

void Arrangement::arrange(const Workspace& workspace, const ImRect& area) {
  ownColumns_ == kCards ? arrangeAll(workspace, area) : arrangeInTabs(workspace, area);
}

// A lesson and its program need the whole of the left column, so the tests then move in beside the details.
void Arrangement::arrangeAll(const Workspace& workspace, const ImRect& area) {
  auto& [source, code, frame, details, results, lesson] = areas_;
  const auto [left, right] = sourceFromOutput_.split(area);
  const auto [upper, lower] = (workspace.enlargesDetails ? outputFromLargeDetails_ : outputFromDetails_).split(right);
  std::tie(code, frame) = codeFromFrame_.split(upper);
  if (hasLesson_) {
    std::tie(lesson, source) = splitOffLesson(left);
    std::tie(results, details) = resultsFromDetails_.split(lower);
  } else {
    std::tie(source, results) = (workspace.session() ? sourceFromVariables_ : sourceFromResults_).split(left);
    details = lower;
  }
}

std::pair<ImRect, ImRect> Arrangement::splitOffLesson(const ImRect& area) {
  if (!isLessonFolded_) return lessonFromSource_.split(area);
  const float bottom = area.Min.y + foldedLessonHeight();
  return {{area.Min, {area.Max.x, bottom}}, {{area.Min.x, bottom + px(6)}, area.Max}};
}

void Arrangement::arrangeInTabs(const Workspace& workspace, ImRect area) {
  if (ownColumns_ >= 1)
    std::tie(areas_[0], area) = (ownColumns_ == 1 ? sourceFromTabs_ : sourceFromOutput_).split(area);
  if (ownColumns_ >= 2) std::tie(areas_[1], area) = codeFromTabs_.split(area);

  std::vector<Card> cards;
  std::vector<std::string_view> titles;
  for (const Card card : {Card::Lesson, Card::Source, Card::Code, Card::Frame, Card::Details, Card::Results}) {
    if (hasOwnColumn(card) || (card == Card::Lesson && !hasLesson_)) continue;
    cards.push_back(card);
    titles.push_back(titleOf(card, workspace));
  }
  const ImRect strip{area.Min, area.GetTR() + px(0, 32)};
  auto tab = static_cast<size_t>(std::find(cards.begin(), cards.end(), open_) - cards.begin());
  drawTabs("card:", titles, tab, strip);
  open_ = cards[tab];
  area.Min.y = strip.Max.y + px(4);
  std::fill(areas_.begin() + static_cast<ptrdiff_t>(ownColumns_), areas_.end(), area);
}

}  // namespace spillway::web
