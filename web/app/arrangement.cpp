#include "web/app/arrangement.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "web/ui/tabs.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

float gapBetweenCards() { return px(6); }
float leastSourceHeight() { return px(150); }
float helpWidth() { return px(420); }
/// Of its header, and the line that says how the goal stands.
float foldedLessonHeight() { return px(66); }

}  // namespace

void Arrangement::fit(ImVec2 screen) {
  columns_ = columnsIn(screen);
  hasHelpColumn_ = false;
  if (isPresent(Place::Help)) {
    // Help is read beside the source, and so takes a column only where that leaves the source one.
    const Columns beside = columnsIn({screen.x - helpWidth(), screen.y});
    hasHelpColumn_ = beside != Columns::None;
    columns_ = hasHelpColumn_ ? beside : std::min(columns_, Columns::Source);
  }
  if (columns_ == Columns::All || (isPresent(openTab_) && !hasOwnRoom(openTab_))) return;
  openTab_ = !hasOwnRoom(Place::Source) ? Place::Source : !hasOwnRoom(Place::Code) ? Place::Code : Place::Frame;
}

Arrangement::Columns Arrangement::columnsIn(ImVec2 room) const {
  if (room.x < px(660)) return Columns::None;
  if (room.x < px(1000)) return Columns::Source;
  return workspace_.host().isEmbedded() || room.y < px(520) ? Columns::SourceAndCode : Columns::All;
}

bool Arrangement::hasOwnRoom(Place card) const {
  if (card == Place::Help) return hasHelpColumn_;
  if (card == Place::Source) return columns_ >= Columns::Source;
  if (card == Place::Code) return columns_ >= Columns::SourceAndCode;
  return columns_ == Columns::All;
}

bool Arrangement::shows(Place card) const {
  if (showsDetailsAlone() && card != Place::Help) return card == Place::Details;
  return (hasOwnRoom(card) || card == openTab_) && isPresent(card);
}

void Arrangement::bringForward(Place card) {
  if (card == Place::Source && workspace_.keys().areAtSource()) workspace_.panels().showDetailsAlone(false);
  if (isPresent(card) && !hasOwnRoom(card)) openTab_ = card;
}

void Arrangement::arrange(ImRect area) {
  if (hasHelpColumn_) area = splitOffHelp(area);
  if (showsDetailsAlone()) return put(Place::Details, area);
  columns_ == Columns::All ? arrangeAll(area) : arrangeInTabs(area);
}

void Arrangement::endAt(float bottom) {
  for (ImRect& area : areas_) area.Max.y = std::max(area.Min.y, std::min(area.Max.y, bottom));
}

ImRect Arrangement::splitOff(Place card, Splitter& splitter, const ImRect& area) {
  const auto [own, rest] = splitter.split(area);
  put(card, own);
  return rest;
}

ImRect Arrangement::splitOffHelp(const ImRect& area) {
  restFromHelp_.propose(1 - helpWidth() / area.GetWidth());
  const auto [rest, help] = restFromHelp_.split(area);
  put(Place::Help, help);
  return rest;
}

ImRect Arrangement::splitOffLesson(const ImRect& area) {
  if (isLessonFolded_) {
    const float bottom = area.Min.y + foldedLessonHeight();
    put(Place::Lesson, {area.Min, {area.Max.x, bottom}});
    return {{area.Min.x, bottom + gapBetweenCards()}, area.Max};
  }
  const ImVec2 room{area.GetWidth(), area.GetHeight() - Panel::headerHeight() - leastSourceHeight()};
  const float body = views_.panel(*workspace_.panels().openAt(Place::Lesson)).wantedHeight(room);
  const float height = Panel::headerHeight() + std::min(body, room.y);
  if (body > 0) lessonFromSource_.propose(height / (area.GetHeight() - gapBetweenCards()));
  return splitOff(Place::Lesson, lessonFromSource_, area);
}

// A lesson and its program need the whole of the left column, so the tests then move in beside the details.
void Arrangement::arrangeAll(const ImRect& area) {
  const auto [left, right] = sourceFromOutput_.split(area);
  const bool areDetailsLarge = workspace_.panels().areDetailsLarge();
  const auto [upper, lower] = (areDetailsLarge ? outputFromLargeDetails_ : outputFromDetails_).split(right);
  put(Place::Frame, splitOff(Place::Code, codeFromFrame_, upper));
  if (isPresent(Place::Lesson)) {
    put(Place::Source, splitOffLesson(left));
    put(Place::Details, splitOff(Place::Results, resultsFromDetails_, lower));
  } else {
    Splitter& splitter = workspace_.run().session() ? sourceFromVariables_ : sourceFromResults_;
    put(Place::Results, splitOff(Place::Source, splitter, left));
    put(Place::Details, lower);
  }
}

void Arrangement::arrangeInTabs(ImRect area) {
  if (columns_ == Columns::Source) area = splitOff(Place::Source, sourceFromTabs_, area);
  if (columns_ == Columns::SourceAndCode)
    area = splitOff(Place::Code, codeFromTabs_, splitOff(Place::Source, sourceFromOutput_, area));

  std::vector<Card> cards;
  std::copy_if(kCards.begin(), kCards.end(), std::back_inserter(cards),
               [&](const Card& card) { return isPresent(card.place) && !hasOwnRoom(card.place); });
  std::sort(cards.begin(), cards.end(), [](const Card& a, const Card& b) { return a.place < b.place; });
  std::vector<Tab> tabs;
  size_t open = 0;
  for (const Card& card : cards) {
    if (card.place == openTab_) open = tabs.size();
    tabs.push_back({tabOf(card)});
  }
  const ImRect strip{area.Min, area.GetTR() + px(0, 32)};
  drawTabs("card:", tabs, open, strip);
  openTab_ = cards[open].place;
  put(openTab_, {{area.Min.x, strip.Max.y + px(4)}, area.Max});
}

// A lesson's own title would take the whole row.
std::string_view Arrangement::tabOf(const Card& card) const {
  if (!card.tab.empty()) return card.tab;
  const Panels::Entry& open = *workspace_.panels().openAt(card.place);
  return card.place == Place::Lesson ? open.row().title : open.title();
}

}  // namespace spillway::web
