#include "web/application.h"

#include <utility>

#include "core/driver/link.h"
#include "web/embedded.h"
#include "web/panels/notice_bar.h"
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
  const float top = drawToolbar(workspace_, examples_, share_);
  drawPanels({{px(6), top}, ImGui::GetIO().DisplaySize - px(6, 6)}, !isMenuOpen && !tookLink);
  ImGui::End();
  drawNotice(workspace_);
  followPointer();
}

bool Application::takePastedLink() {
  if (!isShortcutPressed(ImGuiKey_V) || !isLink(ImGui::GetClipboardText())) return false;
  workspace_.openLink(ImGui::GetClipboardText());
  return true;
}

void Application::drawPanels(const ImRect& area, bool keysAreFree) {
  const auto [left, right] = sourceFromOutput_.split(area);
  const auto [source, results] = sourceFromResults_.split(left);
  const auto [output, encoding] = outputFromEncoding_.split(right);
  const auto [code, frame] = codeFromFrame_.split(output);

  if (isEditingKeyPressed()) workspace_.keyboard = Workspace::Pane::Source;
  source_.draw(workspace_, source, keysAreFree && workspace_.keyboard == Workspace::Pane::Source);
  results_.draw(workspace_, results);
  code_.draw(workspace_, code, keysAreFree && workspace_.keyboard == Workspace::Pane::Code);
  frame_.draw(workspace_, frame);
  encoding_.draw(workspace_, encoding);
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
