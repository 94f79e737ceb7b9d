#include "web/app/application.h"

#include <optional>
#include <utility>

#include "web/app/cards.h"
#include "web/app/key_routing.h"
#include "web/ui/explorer.h"
#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/pointer.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

float pageMargin() { return px(6); }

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
  pointer::beginFrame();
  focus::beginFrame();
  routeKeys(workspace_);
  const float top = toolbar_.draw();
  drawBelowToolbar({{pageMargin(), top}, ImGui::GetIO().DisplaySize - ImVec2{pageMargin(), pageMargin()}});
  ImGui::End();

  settleKeys(workspace_);
  focus::endFrame();
  explorer::endFrame();
  workspace_.run().announceArrival();
  followPointer();
}

// From the top: a welcome, the cards, a notice, the timeline.
void Application::drawBelowToolbar(ImRect area) {
  arrangement_.fit(ImGui::GetIO().DisplaySize);
  bringForwardWhatMatters();
  const float welcomeHeight = heightOfStrips(Place::Welcome, area.GetWidth());
  drawStrips(Place::Welcome, {{area.Min.x, area.Min.y - pageMargin()}, area.Max});
  area.Min.y += welcomeHeight;

  const bool hasTimeline = showsTimeline();
  const float timelineTop = area.Max.y - (hasTimeline ? heightOfStrips(Place::Timeline, area.GetWidth()) : 0);
  const float noticeTop = timelineTop - heightOfStrips(Place::Notices, area.GetWidth());
  arrangement_.arrange({area.Min, {area.Max.x, timelineTop}});
  arrangement_.endAt(noticeTop);

  drawCards(workspace_, views_, arrangement_);
  if (hasTimeline) drawStrips(Place::Timeline, {{area.Min.x, timelineTop}, area.Max});
  drawStrips(Place::Notices, {area.Min.x, noticeTop, area.Max.x, timelineTop});
}

// Where room is short, the controls of a run come with the tests, or with the run.
bool Application::showsTimeline() const {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool hasRoom = !workspace_.host().isEmbedded() && screen.x >= px(840) && screen.y >= px(440);
  return hasRoom || workspace_.run().session() || arrangement_.shows(Place::Results);
}

// Each has a margin above it.
float Application::heightOfStrips(Place place, float width) const {
  float sum = 0;
  for (const Panels::Entry* entry : workspace_.panels().at(place)) {
    if (const float height = views_.strip(*entry).height(workspace_, width); height > 0) sum += pageMargin() + height;
  }
  return sum;
}

void Application::drawStrips(Place place, ImRect room) {
  for (const Panels::Entry* entry : workspace_.panels().at(place)) {
    StripView& strip = views_.strip(*entry);
    const float height = strip.height(workspace_, room.GetWidth());
    if (height == 0) continue;
    const float top = room.Min.y + pageMargin();
    strip.draw(workspace_, {room.Min.x, top, room.Max.x, top + height});
    room.Min.y = top + height;
  }
}

// Where cards share room, this shows the one that an action has made of interest. The later reasons win.
void Application::bringForwardWhatMatters() {
  Panels& panels = workspace_.panels();
  if (workspace_.keys().goToSourcePanel() && areKeysForText()) arrangement_.bringForward(Place::Source);
  const uint64_t reveals = workspace_.attention().caretReveals();
  if (std::exchange(caretReveals_, reveals) != reveals) {
    arrangement_.bringForward(Place::Source);
    focus::release();
  }

  const Panels::Entry* lesson = panels.openAt(Place::Lesson);
  const std::string title(lesson ? lesson->title() : "");
  // One who is typing a lesson's title is not taken away from it.
  if (std::exchange(lessonTitle_, title) != title && !workspace_.isEdited()) arrangement_.bringForward(Place::Lesson);

  const bool hasRun = workspace_.run().session() != nullptr;
  if (!std::exchange(hadRun_, hasRun) && hasRun) arrangement_.bringForward(Place::Code);
  const bool hasHelp = panels.openAt(Place::Help) != nullptr;
  if (!std::exchange(hadHelp_, hasHelp) && hasHelp) arrangement_.bringForward(Place::Help);
  if (const std::optional<Place> asked = panels.takeCardToReveal()) arrangement_.bringForward(*asked);
}

void Application::followPointer() {
  constexpr float kSecondsToRest = 0.4f;
  Attention& attention = workspace_.attention();
  attention.point(pointer::isLaidAside() ? std::nullopt : attention.hovered());
  attention.hover(std::nullopt);
  if (ImGui::GetCurrentContext()->MouseStationaryTimer >= kSecondsToRest) attention.restPointer();
}

}  // namespace spillway::web
