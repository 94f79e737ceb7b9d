#include <algorithm>

#include "web/parts/phrase_view.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/welcome/welcome_feature.h"

namespace spillway::web {
namespace {

/// The words, with the buttons beside them or else below.
class WelcomeStrip final : public StripView {
 public:
  explicit WelcomeStrip(WelcomeFeature& feature)
      : sheet_(feature.workspace(), [&feature](Sheet& sheet) { feature.describe(sheet); }) {}

  float height(const Workspace&, float width) const override { return layOut(width).height; }
  void draw(Workspace& workspace, const ImRect& area) override;

 private:
  struct Layout {
    float textWidth;
    ImVec2 text;
    ImVec2 buttons;
    float height;
  };

  Layout layOut(float width) const;

  mutable SheetView sheet_;
};

WelcomeStrip::Layout WelcomeStrip::layOut(float width) const {
  const ImVec2 margin = px(12, 9);
  const ImVec2 buttons{sheet_.widthOf("welcome:buttons"), ImGui::GetFrameHeight()};
  const float room = width - 2 * margin.x;
  const bool isWide = room - buttons.x >= px(420);
  const float textWidth = isWide ? room - buttons.x - margin.x : room;
  const float textHeight = heightOf(sheet_.find("welcome:text")->words, fonts().text, textWidth);
  if (!isWide) {
    const float top = textHeight + 2 * margin.y;
    return {textWidth, margin, {margin.x, top}, top + buttons.y + margin.y};
  }
  const float height = std::max(textHeight, buttons.y) + 2 * margin.y;
  return {textWidth, ImFloor({margin.x, (height - textHeight) / 2}),
          ImFloor({width - margin.x - buttons.x, (height - buttons.y) / 2}), height};
}

void WelcomeStrip::draw(Workspace&, const ImRect& area) {
  const Layout layout = layOut(area.GetWidth());
  draw::fill(area, palette().header, px(7));
  draw::outline(area, palette().blue, px(7));
  landmarks::add("welcome", area);
  ImGui::SetCursorScreenPos(area.Min + layout.text);
  sheet_.draw("welcome:text", layout.textWidth);
  ImGui::SetCursorScreenPos(area.Min + layout.buttons);
  sheet_.draw("welcome:buttons", area.GetWidth());
}

}  // namespace

std::unique_ptr<View> viewOf(WelcomeFeature& feature) { return std::make_unique<WelcomeStrip>(feature); }

}  // namespace spillway::web
