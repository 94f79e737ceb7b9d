#include "web/app/application.h"

#include <algorithm>
#include <utility>

#include "web/app/key_routing.h"
#include "web/counters/counters_panel.h"
#include "web/lessons/lesson_panel.h"
#include "web/stepping/timeline_view.h"
#include "web/ui/explorer.h"
#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/workspace/embedded.h"

namespace spillway::web {
namespace {

constexpr const char* kProgressKey = "lessons";

std::vector<Example> loadExamples() {
  std::vector<Example> examples;
  for (const auto& [name, contents] : exampleFiles()) examples.push_back(Example::from(name, contents));
  return examples;
}

void beginPage() {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("page", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
}

}  // namespace

Application::Application(Host& host)
    : host_(host),
      examples_(loadExamples()),
      workspace_(examples_.front().source, host.linkBase()),
      toolbar_(workspace_, host, examples_, course_) {
  for (const auto& [name, contents] : lessonFiles()) course_.add(name, contents);
  course_.addProgress(host.recall(kProgressKey));
  course_.typedTexts = [&host] { return host.typedTexts(); };
  course_.storedGoal = [&host](const std::string& text) { return host.storedGoal(text); };
}

bool Application::isStock(std::string_view text) const {
  const auto isExample = [text](const Example& example) { return example.source == text; };
  const auto isLesson = [text](const Course::Entry& entry) { return course::withTitleAlone(entry.source) == text; };
  return text.find_first_not_of(" \t\n") == std::string_view::npos ||
         std::any_of(examples_.begin(), examples_.end(), isExample) ||
         std::any_of(course_.entries().begin(), course_.entries().end(), isLesson);
}

Progress Application::work() {
  const Progress progress = workspace_.work();
  followCourse();
  return progress;
}

void Application::followCourse() {
  course_.follow(workspace_);
  if (!course_.lesson() || course_.goal().is != Course::Goal::Is::Met || course_.progress() == storedProgress_) return;
  // Another tab may have finished lessons meanwhile.
  course_.addProgress(host_.recall(kProgressKey));
  storedProgress_ = course_.progress();
  host_.remember(kProgressKey, storedProgress_);
}

void Application::draw() {
  landmarks::clear();
  beginPage();
  focus::beginFrame();
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  workspace_.keysGoTo = routeKeys(workspace_);
  if (workspace_.keysGoTo && isAtSource(*workspace_.keysGoTo) && areKeysForText())
    arrangement_.bringForward(Card::Source);
  ImRect area{{px(6), toolbar_.draw()}, screen - px(6, 6)};
  followCourse();
  arrangement_.fit(screen, host_.isEmbedded(), course_.lesson() != nullptr);
  followWorkspace();

  // Where room is short, the controls of a run come with the tests, or with the run.
  const bool hasRoom = !host_.isEmbedded() && screen.x >= px(840) && screen.y >= px(440);
  const bool hasTimeline = hasRoom || workspace_.session() || arrangement_.shows(Card::Results);
  const ImRect timeline{{area.Min.x, area.Max.y - timelineBarHeight(workspace_, area.GetWidth())}, area.Max};
  if (hasTimeline) area.Max.y = timeline.Min.y - px(6);
  arrangement_.arrange(workspace_, area);
  drawCards();
  if (hasTimeline) drawTimelineBar(workspace_, callField_, timeline);
  ImGui::End();

  notices_.draw(workspace_, host_.storageWarning(), area.Max.y);
  settleKeys(workspace_);
  focus::endFrame();
  explorer::endFrame();
  workspace_.followRun();
  followPointer();
}

// Shows the card that an action has made the one of interest.
void Application::followWorkspace() {
  const std::string lesson = course_.lesson() ? course_.lesson()->title : "";
  const bool isNewLesson = std::exchange(shownLesson_, lesson) != lesson && !lesson.empty();
  if (std::exchange(workspace_.revealsCaret, false)) {
    owesCaret_ = true;
    arrangement_.bringForward(Card::Source);
    focus::release();
  }
  // One who is typing a lesson's title is not taken away from it.
  if (isNewLesson && (owesCaret_ || !arrangement_.shows(Card::Source))) arrangement_.bringForward(Card::Lesson);
  const bool isRunning = workspace_.session() != nullptr;
  if (!std::exchange(wasRunning_, isRunning) && isRunning) arrangement_.bringForward(Card::Code);
  if (arrangement_.shows(Card::Source)) workspace_.revealsCaret = std::exchange(owesCaret_, false);
}

void Application::drawCards() {
  const Arrangement& cards = arrangement_;
  if (cards.shows(Card::Lesson)) drawLesson(course_, workspace_, cards[Card::Lesson], arrangement_.isLessonFolded());
  if (cards.shows(Card::Source)) {
    if (focus::stop("source", cards[Card::Source], focus::Kind::Editor)) workspace_.keyboard = KeyHolder::Source;
    if (isAtSource(workspace_.keyboard)) focus::noteLastHasKeys();
    source_.draw(workspace_, cards[Card::Source]);
  }
  if (cards.shows(Card::Results)) drawResults(cards[Card::Results]);
  if (cards.shows(Card::Code)) {
    if (focus::stop("asm", cards[Card::Code], focus::Kind::Pane)) workspace_.keyboard = KeyHolder::Listing;
    if (workspace_.keyboard == KeyHolder::Listing) focus::noteLastHasKeys();
    code_.draw(workspace_, cards[Card::Code]);
  }
  if (cards.shows(Card::Frame)) {
    workspace_.session() ? stack_.draw(workspace_, cards[Card::Frame]) : frame_.draw(workspace_, cards[Card::Frame]);
  }
  if (cards.shows(Card::Details)) details_.draw(workspace_, cards[Card::Details]);
}

void Application::drawResults(const ImRect& area) {
  Panel panel("tests", {workspace_.document.hasErrors() ? "Errors" : "Tests", "Variables", "Output", "Counters"},
              workspace_.resultTab, area);
  if (workspace_.resultTab == Workspace::ResultTab::Variables) return variables_.draw(workspace_, panel);
  if (workspace_.resultTab == Workspace::ResultTab::Output) return output_.draw(workspace_, panel);
  if (workspace_.resultTab == Workspace::ResultTab::Counters) return drawCounters(workspace_, panel);
  results_.draw(workspace_, panel);
}

// A pointer that merely lies somewhere must not outshine what the keys are doing.
void Application::followPointer() {
  for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
    const bool isKeyDown = event.Type == ImGuiInputEventType_Key && event.Key.Down;
    if (isKeyDown || event.Type == ImGuiInputEventType_Text) pointerRests_ = true;
    if (event.Type == ImGuiInputEventType_MousePos || event.Type == ImGuiInputEventType_MouseWheel)
      pointerRests_ = false;
  }
  const std::optional<Subject> pointed = std::exchange(workspace_.pointed, std::nullopt);
  workspace_.attention.point(pointerRests_ ? std::nullopt : pointed);
}

}  // namespace spillway::web
