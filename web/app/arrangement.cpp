#include "web/app/arrangement.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "web/ui/tabs.h"
#include "web/ui/theme.h"

namespace spillway::web {

void Arrangement::fit(ImVec2 screen) {
  if (screen.x >= px(1000)) {
    ownColumns_ = workspace_.host().isEmbedded() || screen.y < px(520) ? 2 : kAll;
  } else {
    ownColumns_ = screen.x >= px(660) ? 1 : 0;
  }
  const bool isTab = !hasOwnColumn(open_) && shows(open_);
  if (ownColumns_ < kAll && !isTab) open_ = std::array{Place::Source, Place::Code, Place::Frame}[ownColumns_];
}

bool Arrangement::hasOwnColumn(Place card) const {
  return ownColumns_ == kAll || (card == Place::Source && ownColumns_ >= 1) ||
         (card == Place::Code && ownColumns_ >= 2);
}

bool Arrangement::shows(Place card) const { return (hasOwnColumn(card) || card == open_) && isPresent(card); }

void Arrangement::arrange(const ImRect& area) { ownColumns_ == kAll ? arrangeAll(area) : arrangeInTabs(area); }

// A lesson and its program need the whole of the left column, so the tests then move in beside the details.
void Arrangement::arrangeAll(const ImRect& area) {
  auto& [lesson, source, code, frame, details, results] = areas_;
  const auto [left, right] = sourceFromOutput_.split(area);
  const auto [upper, lower] =
      (workspace_.panels().areDetailsLarge() ? outputFromLargeDetails_ : outputFromDetails_).split(right);
  std::tie(code, frame) = codeFromFrame_.split(upper);
  if (isPresent(Place::Lesson)) {
    std::tie(lesson, source) = splitOffLesson(left);
    std::tie(results, details) = resultsFromDetails_.split(lower);
  } else {
    std::tie(source, results) = (workspace_.run().session() ? sourceFromVariables_ : sourceFromResults_).split(left);
    details = lower;
  }
}

std::pair<ImRect, ImRect> Arrangement::splitOffLesson(const ImRect& area) {
  if (!isLessonFolded_) return lessonFromSource_.split(area);
  const float bottom = area.Min.y + px(66);
  return {{area.Min, {area.Max.x, bottom}}, {{area.Min.x, bottom + px(6)}, area.Max}};
}

void Arrangement::arrangeInTabs(ImRect area) {
  auto& [lesson, source, code, frame, details, results] = areas_;
  if (ownColumns_ >= 1) std::tie(source, area) = (ownColumns_ == 1 ? sourceFromTabs_ : sourceFromOutput_).split(area);
  if (ownColumns_ >= 2) std::tie(code, area) = codeFromTabs_.split(area);

  std::vector<Card> cards;
  std::copy_if(kCards.begin(), kCards.end(), std::back_inserter(cards),
               [&](const Card& card) { return !hasOwnColumn(card.place) && isPresent(card.place); });
  std::sort(cards.begin(), cards.end(), [](const Card& a, const Card& b) { return a.place < b.place; });
  std::vector<std::string_view> titles;
  size_t tab = 0;
  for (const Card& card : cards) {
    if (card.place == open_) tab = titles.size();
    titles.push_back(card.tab.empty() ? workspace_.panels().openAt(card.place)->title() : card.tab);
  }
  const ImRect strip{area.Min, area.GetTR() + px(0, 32)};
  drawTabs("card:", titles, tab, strip);
  open_ = cards[tab].place;
  area.Min.y = strip.Max.y + px(4);
  areas_[static_cast<size_t>(open_)] = area;
}

}  // namespace spillway::web
