#include <optional>
#include <set>
#include <string>

#include "core/render/slots.h"
#include "web/frame/frame_feature.h"
#include "web/frame/map_view.h"
#include "web/parts/selection_follower.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

/// Takes its room off the bottom of `body`.
void drawSum(const inspect::FrameReport& frame, ImRect& body) {
  // No-break spaces keep each term on one line.
  const std::string sum = render::sumOf(frame, "\u00a0");
  const float width = body.GetWidth() - px(24);
  const ImRect footer = takeFooter(body, draw::wrappedHeight(fonts().small, sum, width) + px(14));
  draw::paragraph({fonts().small, palette().text}, footer.Min + px(12, 7), width, sum);
  landmarks::add("sum", footer);
}

class FramePanel final : public PanelView {
 public:
  explicit FramePanel(FrameFeature& feature)
      : feature_(feature), commands_(feature.workspace(), [this](Sheet& sheet) { feature_.describeCommands(sheet); }) {}

  void draw(Workspace& workspace, Panel& panel) override {
    if (const std::string why = feature_.whyEmpty(); !why.empty()) return panel.explainEmptiness(why);
    const Dimmed dimmed(feature_.isStale());
    const inspect::FunctionReport& function = feature_.function();
    commands_.drawInHeader(panel, "svg:for");
    commands_.drawInHeader(panel, "svg");
    panel.caption(function.name, counted(function.frame.totalFrameSize, "byte"));
    ImRect body = panel.body();
    drawSum(function.frame, body);

    const MapLayout layout = MapLayout::of(function.frame, feature_.words(), feature_.selectedSlot(), body.GetSize());
    const bool isDue = follower_.isDue(workspace.attention(), panel.area());
    const std::optional<ImRect> reveal = isDue ? placeOf(workspace.attention().lit(), layout) : std::nullopt;
    const ScrollArea scroll("slots", body, {0, layout.bottom + MapLayout::ruleHeight()}, reveal);
    drawFrameMap(feature_, layout, scroll);
  }

 private:
  std::optional<ImRect> placeOf(const Relatives& lit, const MapLayout& layout) const {
    const std::set<uint32_t>& slots = lit.slots.empty() ? lit.referenceSlots : lit.slots;
    if (lit.function != feature_.functionId() || slots.empty()) return std::nullopt;
    return ImRect{0, layout.slots[*slots.rbegin()].row.top, 0, layout.slots[*slots.begin()].row.bottom};
  }

  FrameFeature& feature_;
  SheetView commands_;
  SelectionFollower follower_;
};

}  // namespace

std::unique_ptr<View> viewOf(FrameFeature& feature) { return std::make_unique<FramePanel>(feature); }

}  // namespace spillway::web
