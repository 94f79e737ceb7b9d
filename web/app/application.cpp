#include "web/app/application.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "web/app/key_routing.h"
#include "web/ui/explorer.h"
#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

void beginPage() {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("page", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

}  // namespace

void Application::draw() {
  landmarks::clear();
  beginPage();
  focus::beginFrame();
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const Panels& panels = workspace_.panels();
  routeKeys(workspace_);
  if (workspace_.keys().goToSourcePanel() && areKeysForText()) arrangement_.bringForward(Place::Source);
  ImRect area{{px(6), toolbar_.draw()}, screen - px(6, 6)};
  arrangement_.fit(screen);
  followWorkspace();

  // Where room is short, the controls of a run come with the tests, or with the run.
  const bool hasRoom = !workspace_.host().isEmbedded() && screen.x >= px(840) && screen.y >= px(440);
  const bool hasTimeline = hasRoom || workspace_.run().session() || arrangement_.shows(Place::Results);
  StripView& timelineView = views_.strip(*panels.openAt(Place::Timeline));
  const ImRect timeline{{area.Min.x, area.Max.y - timelineView.height(workspace_, area.GetWidth())}, area.Max};
  if (hasTimeline) area.Max.y = timeline.Min.y - px(6);
  arrangement_.arrange(area);
  for (const Card& card : kCards) {
    if (arrangement_.shows(card.place)) drawCard(card);
  }
  if (hasTimeline) timelineView.draw(workspace_, timeline);
  ImGui::End();

  views_.strip(*panels.openAt(Place::Notices)).draw(workspace_, area);
  settleKeys(workspace_);
  focus::endFrame();
  explorer::endFrame();
  workspace_.run().announceArrival();
  followPointer();
}

// Shows the card that an action has made the one of interest.
void Application::followWorkspace() {
  const uint64_t reveals = workspace_.attention().caretReveals();
  if (std::exchange(seenCaretReveals_, reveals) != reveals) {
    arrangement_.bringForward(Place::Source);
    focus::release();
  }
  const Panels::Entry* lesson = workspace_.panels().openAt(Place::Lesson);
  const std::string title(lesson ? lesson->title() : "");
  const bool isNewLesson = std::exchange(shownLesson_, title) != title && lesson;
  // One who is typing a lesson's title is not taken away from it.
  if (isNewLesson && !workspace_.isEdited()) arrangement_.bringForward(Place::Lesson);
  const bool isRunning = workspace_.run().session() != nullptr;
  if (!std::exchange(wasRunning_, isRunning) && isRunning) arrangement_.bringForward(Place::Code);
}

void Application::drawCard(const Card& card) {
  offerKeys(card);
  Panels& panels = workspace_.panels();
  const std::vector<const Panels::Entry*> entries = panels.at(card.place);
  Panel panel(card.landmark, entries.size() == 1 ? entries.front()->title() : "", arrangement_[card.place]);
  if (entries.size() > 1) {
    std::vector<std::string_view> titles;
    titles.reserve(entries.size());
    for (const Panels::Entry* entry : entries) titles.push_back(entry->title());
    const size_t open = std::find(entries.begin(), entries.end(), panels.openAt(card.place)) - entries.begin();
    const size_t chosen = panel.drawTabs(titles, open);
    if (chosen != open) panels.open(entries[chosen]->row().name);
  }
  drawSizeButton(card.place, panel);
  views_.panel(*panels.openAt(card.place)).draw(workspace_, panel);
}

// The source and the listing are stops for Tab as a whole.
void Application::offerKeys(const Card& card) {
  Keys& keys = workspace_.keys();
  if (card.place == Place::Source) {
    if (focus::stop(card.landmark, arrangement_[card.place], focus::Kind::Editor)) keys.giveTo(KeyHolder::Source);
    if (keys.areAtSource()) focus::noteLastHasKeys();
  } else if (card.place == Place::Code) {
    if (focus::stop(card.landmark, arrangement_[card.place], focus::Kind::Pane)) keys.giveTo(KeyHolder::Listing);
    if (keys.areWith(KeyHolder::Listing)) focus::noteLastHasKeys();
  }
}

void Application::drawSizeButton(Place card, Panel& panel) {
  using enum draw::Icon;
  if (card == Place::Details) {
    const bool isLarge = workspace_.panels().areDetailsLarge();
    panel.placeInHeader(px(26));
    if (iconButton("enlarge", "", isLarge ? ChevronDown : ChevronUp)) workspace_.panels().enlargeDetails(!isLarge);
    itemTooltip(isLarge ? "Give the room back to the listing" : "Make this panel taller");
  } else if (bool* isFolded = arrangement_.isLessonFolded(); card == Place::Lesson && isFolded != nullptr) {
    panel.placeInHeader(px(26));
    if (iconButton("lesson:fold", "", *isFolded ? ChevronDown : ChevronUp)) *isFolded = !*isFolded;
    itemTooltip(*isFolded ? "Show the lesson" : "Give the room to the source");
  }
}

// A pointer that merely lies somewhere must not outshine what the keys are doing.
void Application::followPointer() {
  for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
    const bool isKeyDown = event.Type == ImGuiInputEventType_Key && event.Key.Down;
    if (isKeyDown || event.Type == ImGuiInputEventType_Text) pointerRests_ = true;
    if (event.Type == ImGuiInputEventType_MousePos || event.Type == ImGuiInputEventType_MouseWheel)
      pointerRests_ = false;
  }
  Attention& attention = workspace_.attention();
  attention.point(pointerRests_ ? std::nullopt : attention.hovered());
  attention.hover(std::nullopt);
}

}  // namespace spillway::web
