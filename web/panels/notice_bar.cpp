#include "web/panels/notice_bar.h"

#include <algorithm>

#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {

void drawNotice(Workspace& workspace) {
  if (!workspace.notice) return;
  const bool canBeUndone = workspace.notice->is == Notice::Is::TextReplaced;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y - px(62)}, ImGuiCond_Always, {0.5f, 1});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, palette().header);
  ImGui::PushStyleColor(ImGuiCol_Border, canBeUndone ? palette().blue : palette().red);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, px(1));
  ImGui::Begin("notice", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);

  ImGui::BeginGroup();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
  prose(workspace.notice->message, palette().text, std::min(px(640), screen.x * 0.6f));
  ImGui::EndGroup();
  landmarks::addLastItem(canBeUndone ? "notice:replaced" : "notice:bad-link");
  ImGui::SameLine();
  if (canBeUndone) {
    if (button("notice:undo", "Bring it back (" + shortcutName("Z") + ")")) workspace.undo();
    ImGui::SameLine();
  }
  if (button("notice:dismiss", "Dismiss")) workspace.notice.reset();
  ImGui::End();
}

}  // namespace spillway::web
