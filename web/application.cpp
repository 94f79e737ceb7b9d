#include "web/application.h"

#include <utility>

#include "core/driver/link.h"
#include "web/embedded.h"
#include "web/panels/counters_panel.h"
#include "web/panels/notice_bar.h"
#include "web/panels/stepping_keys.h"
#include "web/panels/timeline_bar.h"
#include "web/panels/toolbar.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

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

// Whether the key that was just pressed could only be meant for the source.
bool isEditingKeyPressed() {
  return !ImGui::GetIO().InputQueueCharacters.empty() || isShortcutPressed(ImGuiKey_Z) ||
         isShortcutPressed(ImGuiKey_Y) || isShortcutPressed(ImGuiKey_V);
}

}  // namespace

Application::Application(std::string linkBase)
    : examples_(loadExamples()), workspace_(examples_.front().source, std::move(linkBase)) {}

void Application::draw() {
  landmarks::clear();
  beginPage();
  const bool isMenuOpen = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
  const bool tookLink = takePastedLink();
  const float top = drawToolbar(workspace_, examples_, cpu_, share_);
  const ImVec2 corner = ImGui::GetIO().DisplaySize - px(6, 6);
  const float timelineTop = corner.y - px(42);
  const bool isTypingCall = drawTimelineBar(workspace_, {{px(6), timelineTop}, corner});
  const bool keysAreFree = !isMenuOpen && !tookLink && !isTypingCall && !takeSteppingKeys(workspace_);
  drawPanels({px(6), top, corner.x, timelineTop - px(6)}, keysAreFree);
  ImGui::End();
  drawNotice(workspace_);
  workspace_.followRun();
  followPointer();
}

void Application::clipboardAnswered(bool accepted) {
  cpu_.clipboardAnswered(accepted);
  share_.clipboardAnswered(accepted);
}

bool Application::takePastedLink() {
  if (!isShortcutPressed(ImGuiKey_V) || !isLink(ImGui::GetClipboardText())) return false;
  workspace_.openLink(ImGui::GetClipboardText());
  return true;
}

void Application::drawPanels(const ImRect& area, bool keysAreFree) {
  const auto [left, right] = sourceFromOutput_.split(area);
  const auto [source, results] = sourceFromResults_.split(left);
  const auto [output, details] =
      (workspace_.enlargesDetails ? outputFromLargeDetails_ : outputFromEncoding_).split(right);
  const auto [code, frame] = codeFromFrame_.split(output);

  if (keysAreFree && isEditingKeyPressed()) workspace_.keyboard = Workspace::Pane::Source;
  source_.draw(workspace_, source, keysAreFree && workspace_.keyboard == Workspace::Pane::Source);
  drawResults(results);
  code_.draw(workspace_, code, keysAreFree && workspace_.keyboard == Workspace::Pane::Code);
  if (workspace_.session()) {
    stack_.draw(workspace_, frame);
  } else {
    frame_.draw(workspace_, frame);
  }
  details_.draw(workspace_, details);
}

void Application::drawResults(const ImRect& area) {
  const Panel panel("tests", {workspace_.document.hasErrors() ? "Errors" : "Tests", "Output", "Counters"},
                    workspace_.resultTab, area);
  if (workspace_.resultTab == Workspace::ResultTab::Output) return output_.draw(workspace_, panel);
  if (workspace_.resultTab == Workspace::ResultTab::Counters) return drawCounters(workspace_, panel);
  results_.draw(workspace_, panel);
}

// A pointer that merely lies somewhere must not outshine what the keys are doing.
void Application::followPointer() {
  for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
    if (event.Type == ImGuiInputEventType_Key || event.Type == ImGuiInputEventType_Text) pointerRests_ = true;
    if (event.Type == ImGuiInputEventType_MousePos || event.Type == ImGuiInputEventType_MouseWheel)
      pointerRests_ = false;
  }
  const std::optional<Subject> pointed = std::exchange(workspace_.pointed, std::nullopt);
  workspace_.attention.point(pointerRests_ ? std::nullopt : pointed);
}

}  // namespace spillway::web
