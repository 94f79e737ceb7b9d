#include "web/help/help_feature.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

/// The controls stay in place while the page scrolls.
class HelpPanel final : public PanelView {
 public:
  explicit HelpPanel(HelpFeature& help)
      : help_(help), sheet_(help.workspace(), [&help](Sheet& sheet) { help.describe(sheet); }) {}

  void draw(Workspace& workspace, Panel& panel) override;

 private:
  HelpFeature& help_;
  SheetView sheet_;
  std::string shownPage_;
};

void HelpPanel::draw(Workspace&, Panel& panel) {
  panel.placeInHeader(buttonWidth("Close"));
  sheet_.drawBriefly("help:close", "Close");

  const ImRect& body = panel.body();
  const ImVec2 corner = body.Min + px(12, 8);
  const float right = body.Max.x - px(12);
  const float backWidth = sheet_.widthOf("help:back");
  ImGui::SetCursorScreenPos(corner);
  sheet_.draw(HelpFeature::kSearchField, right - corner.x - (backWidth > 0 ? backWidth + px(6) : 0));
  ImGui::SetCursorScreenPos({right - backWidth, corner.y});
  sheet_.draw("help:back");

  const FlowArea area("help:text", {{body.Min.x, corner.y + ImGui::GetFrameHeight() + px(4)}, body.Max});
  if (const std::string page = help_.pageName(); page != shownPage_) {
    shownPage_ = page;
    ImGui::SetScrollY(0);
  }
  sheet_.draw("help:page", ImGui::GetContentRegionAvail().x);
}

class HelpButton final : public ControlView {
 public:
  explicit HelpButton(HelpButtonFeature& feature)
      : sheet_(feature.workspace(), [&feature](Sheet& sheet) { feature.describe(sheet); }) {}

  float width(const Workspace&) const override { return sheet_.widthOf("help-button"); }
  void draw(Workspace&) override {
    sheet_.draw("help-button");
    if (ImGui::IsKeyPressed(ImGuiKey_F1, false)) sheet_.press({"help-button"});
  }

 private:
  mutable SheetView sheet_;
};

}  // namespace

std::unique_ptr<View> viewOf(HelpFeature& feature) { return std::make_unique<HelpPanel>(feature); }
std::unique_ptr<View> viewOf(HelpButtonFeature& feature) { return std::make_unique<HelpButton>(feature); }

}  // namespace spillway::web
