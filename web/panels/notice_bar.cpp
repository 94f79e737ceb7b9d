#include "web/panels/notice_bar.h"

#include <algorithm>
#include <utility>

#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

std::pair<const char*, ImU32> markOf(Notice::Is notice) {
  if (notice == Notice::Is::TextReplaced) return {"notice:replaced", palette().blue};
  if (notice == Notice::Is::CodeDiffers) return {"notice:code-differs", palette().yellow};
  return {"notice:bad-link", palette().red};
}

}  // namespace

void drawNotice(Workspace& workspace) {
  if (!workspace.notice) return;
  const bool canBeUndone = workspace.notice->is == Notice::Is::TextReplaced;
  const auto [landmark, colour] = markOf(workspace.notice->is);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool isNarrow = screen.x < px(640);
  ImGui::SetNextWindowPos({screen.x / 2, screen.y - px(62)}, ImGuiCond_Always, {0.5f, 1});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, palette().header);
  ImGui::PushStyleColor(ImGuiCol_Border, colour);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, px(1));
  ImGui::Begin("notice", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);

  ImGui::BeginGroup();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
  prose(workspace.notice->message, palette().text, isNarrow ? widthInMenu(640) : std::min(px(640), screen.x * 0.6f));
  ImGui::EndGroup();
  landmarks::addLastItem(landmark);
  if (!isNarrow) ImGui::SameLine();
  if (canBeUndone) {
    if (button("notice:undo", "Bring it back (" + shortcutName("Z") + ")")) workspace.undo();
    ImGui::SameLine();
  }
  if (button("notice:dismiss", "Dismiss")) workspace.notice.reset();
  ImGui::End();
}

}  // namespace spillway::web
