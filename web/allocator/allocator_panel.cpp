#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "web/allocator/allocator_feature.h"
#include "web/allocator/board_view.h"
#include "web/allocator/sweep_view.h"
#include "web/parts/scroll_cue.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/tooltips.h"
#include "web/ui/touch.h"

namespace spillway::web {
namespace {

/// Where a key takes a slider that has the focus.
std::optional<size_t> placeByKey(size_t place, size_t last) {
  const size_t page = std::max<size_t>(1, last / 10);
  switch (focus::key()) {
    case ImGuiKey_LeftArrow:
      return place - std::min<size_t>(place, 1);
    case ImGuiKey_RightArrow:
      return std::min(place + 1, last);
    case ImGuiKey_PageUp:
      return place - std::min(place, page);
    case ImGuiKey_PageDown:
      return std::min(place + page, last);
    case ImGuiKey_Home:
      return 0;
    case ImGuiKey_End:
      return last;
    default:
      return std::nullopt;
  }
}

class AllocatorPanel final : public PanelView {
 public:
  explicit AllocatorPanel(AllocatorFeature& feature)
      : feature_(feature),
        controls_(feature.workspace(), [&feature](Sheet& sheet) { feature.describeControls(sheet); }),
        moment_(feature.workspace(), [&feature](Sheet& sheet) { feature.describeMoment(sheet); }) {}

  void draw(Workspace&, Panel& panel) override {
    if (!feature_.whyEmpty().empty()) return panel.explainEmptiness(feature_.whyEmpty());
    const Dimmed dimmed(feature_.isStale());
    panel.caption(feature_.function().name, "");

    // Where there is room, the picture has all of the height, and the words go beside it.
    const ImRect body = panel.body();
    const bool isWide = body.GetWidth() >= px(620);
    const float sideWidth =
        isWide ? std::floor(std::clamp(body.GetWidth() * 0.45f, px(300), px(420))) : body.GetWidth();
    ImRect words{{body.Max.x - sideWidth, body.Min.y}, body.Max};
    words.Min.y = drawControls(words);
    ImRect picture{body.Min, {words.Min.x, body.Max.y}};
    if (!isWide) {
      words.Max.y = words.Min.y + std::floor(words.GetHeight() * 0.4f);
      picture = {words.GetBL(), body.Max};
    }
    {
      const FlowArea flow("allocator-words", words);
      moment_.drawAll();
      tooltips::keepClear(words);
    }
    const bool showsBoard = feature_.showsBoard();
    const bool hasMoved = cue_.isDue(feature_.revision());
    showsBoard ? drawBoard(feature_, picture) : drawSweep(feature_, picture, hasMoved);
  }

 private:
  /// Returns the y below them.
  float drawControls(const ImRect& area) {
    ImGui::SetCursorScreenPos(area.Min + px(8, 6));
    controls_.draw("controls", area.GetWidth() - px(16));
    const float top = ImGui::GetItemRectMax().y;
    if (controls_.find("alloc:place") == nullptr) return top;
    drawSlider({area.Min.x + px(8), top + px(2), area.Max.x - px(8), top + px(20)});
    return top + px(18);
  }

  void drawSlider(const ImRect& area) {
    const size_t place = feature_.walk().place();
    const size_t last = feature_.walk().lastPlace();
    const float radius = px(6);
    const float y = area.GetCenter().y;
    const ImRect track{area.Min.x + radius, y - px(2), area.Max.x - radius, y + px(2)};
    ImGui::SetCursorScreenPos(area.Min);
    ImGui::InvisibleButton("alloc:place", ImMax(area.GetSize(), {1, 1}));
    landmarks::addLastItem("alloc:place");
    landmarks::add(fmt::format("alloc:at={}", place), area);
    landmarks::add(fmt::format("alloc:did={}", feature_.walk().words().action), area);
    touch::letLastItemBeDragged();
    std::optional<size_t> target = focus::stop("alloc:place", area) ? placeByKey(place, last) : std::nullopt;
    if (ImGui::IsItemActivated() || (ImGui::IsItemActive() && ImGui::GetIO().MouseDelta.x != 0)) {
      const float share = std::clamp((ImGui::GetMousePos().x - track.Min.x) / track.GetWidth(), 0.0f, 1.0f);
      target = static_cast<size_t>(std::round(share * static_cast<float>(last)));
    }
    const float x =
        track.Min.x + track.GetWidth() * static_cast<float>(place) / static_cast<float>(std::max<size_t>(last, 1));
    draw::fill(track, palette().border, px(2));
    draw::fill({x - radius, y - radius, x + radius, y + radius}, palette().blue, radius);
    if (target) controls_.press({"alloc:place", std::to_string(*target)});
  }

  AllocatorFeature& feature_;
  SheetView controls_;
  SheetView moment_;
  ScrollCue cue_;
};

}  // namespace

std::unique_ptr<View> viewOf(AllocatorFeature& feature) { return std::make_unique<AllocatorPanel>(feature); }

}  // namespace spillway::web
