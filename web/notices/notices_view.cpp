#include <algorithm>
#include <string_view>
#include <utility>

#include "web/notices/notices_feature.h"
#include "web/parts/views.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

std::pair<const char*, ImU32> markOf(Notice::Is notice) {
  if (notice == Notice::Is::TextReplaced) return {"notice:replaced", palette().blue};
  if (notice == Notice::Is::EditResumed) return {"notice:resumed", palette().blue};
  if (notice == Notice::Is::NotTyped) return {"notice:not-typed", palette().blue};
  if (notice == Notice::Is::NoCode) return {"notice:no-code", palette().yellow};
  if (notice == Notice::Is::CodeDiffers) return {"notice:code-differs", palette().yellow};
  return {"notice:bad-link", palette().red};
}

/// Its buttons come next, and then endNotice().
void beginNotice(const char* landmark, ImU32 colour, std::string_view message, float bottom) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const bool isNarrow = screen.x < px(640);
  ImGui::SetNextWindowPos({screen.x / 2, bottom - px(8)}, ImGuiCond_Always, {0.5f, 1});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, palette().header);
  ImGui::PushStyleColor(ImGuiCol_Border, colour);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, px(1));
  ImGui::Begin("notice", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
  ImGui::PopStyleColor(2);

  ImGui::BeginGroup();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ImGui::GetStyle().FramePadding.y);
  prose(message, palette().text, isNarrow ? widthInMenu(640) : std::min(px(640), screen.x * 0.6f));
  ImGui::EndGroup();
  landmarks::addLastItem(landmark);
  if (!isNarrow) ImGui::SameLine();
}

/// Returns whether it was dismissed.
bool endNotice() {
  const bool isDismissed = button("notice:dismiss", "Dismiss");
  ImGui::End();
  return isDismissed;
}

void drawNotice(Workspace& workspace, float bottom) {
  const Notice::Is notice = workspace.notices().current()->is;
  const auto [landmark, colour] = markOf(notice);
  beginNotice(landmark, colour, workspace.notices().current()->message, bottom);
  if (notice == Notice::Is::TextReplaced) {
    if (button("notice:undo", "Bring it back (" + shortcutName("Z") + ")")) workspace.undo();
    ImGui::SameLine();
  } else if (notice == Notice::Is::EditResumed) {
    if (button("notice:start", "Start again")) workspace.startAgain();
    ImGui::SameLine();
  }
  if (endNotice()) workspace.notices().dismiss();
}

class NoticeBar final : public StripView {
 public:
  float height(const Workspace&, float) const override { return 0; }
  void draw(Workspace& workspace, const ImRect& area) override;

 private:
  bool isWarningDismissed_ = false;
};

}  // namespace

void NoticeBar::draw(Workspace& workspace, const ImRect& area) {
  const std::string storageWarning = workspace.host().storageWarning();
  const float bottom = area.Max.y;
  if (storageWarning.empty()) isWarningDismissed_ = false;
  if (workspace.notices().current()) return drawNotice(workspace, bottom);
  if (storageWarning.empty() || isWarningDismissed_) return;
  beginNotice("notice:unstored", palette().orange, storageWarning, bottom);
  isWarningDismissed_ = endNotice();
}

std::unique_ptr<View> viewOf(NoticesFeature&) { return std::make_unique<NoticeBar>(); }

}  // namespace spillway::web
