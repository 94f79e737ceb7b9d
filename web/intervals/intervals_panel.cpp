#include <algorithm>
#include <optional>
#include <string>

#include <fmt/format.h>

#include "web/intervals/chart_view.h"
#include "web/intervals/intervals_feature.h"
#include "web/parts/selection_follower.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/tooltips.h"

namespace spillway::web {
namespace {

constexpr std::string_view kLegend =
    "A solid bar is a register, and a dashed one the frame. A dot writes the value, a ring reads it, and a crossbar is "
    "a split.";

class IntervalsPanel final : public PanelView {
 public:
  explicit IntervalsPanel(IntervalsFeature& feature)
      : feature_(feature), commands_(feature.workspace(), [this](Sheet& sheet) { feature_.describeCommands(sheet); }) {}

  void draw(Workspace& workspace, Panel& panel) override {
    if (const std::string why = feature_.whyEmpty(); !why.empty()) return panel.explainEmptiness(why);
    feature_.update();
    follower_.follow(feature_.functionKey());
    const Dimmed dimmed(feature_.isStale());
    ImRect body = panel.body();
    drawFooter(body);

    const Attention& attention = workspace.attention();
    const std::optional<uint32_t> row = follower_.instructionToReveal(attention, body);
    const bool revealsSpill = row && !attention.isPointing();
    const ImVec2 size{width_, chartGrid().topOf(feature_.function().instructions.size()) + px(4)};
    ScrollArea scroll("intervals", body, size, row ? std::optional(placeOf(*row, attention)) : std::nullopt);
    width_ = drawIntervalsChart(feature_, scroll, revealsSpill);
  }

 private:
  // A variable's first instruction, or a line's, may be far from the spill that is explained for it.
  ImRect placeOf(uint32_t row, const Attention& attention) const {
    const std::optional<uint32_t> spill = feature_.explainedSpill();
    if (spill && !attention.isPointing() && attention.selected()->is != Subject::Is::Instruction)
      row = feature_.report().spills[*spill].reason.instruction;
    const RowGrid grid = chartGrid();
    return {0, grid.topOf(row) - grid.topOf(1), 0, grid.topOf(row + 3)};
  }

  /// Takes its room off the bottom of `body`.
  void drawFooter(ImRect& body) {
    const std::optional<uint32_t> spill = feature_.explainedSpill();
    const bool hasButtons = !feature_.report().spills.empty();
    const std::string text = spill ? feature_.explanation() : fmt::format("{} {}", feature_.explanation(), kLegend);
    const float left = hasButtons ? px(70) : px(12);
    const float width = body.GetWidth() - left - px(10);
    const float textHeight = draw::wrappedHeight(fonts().small, text, width);
    const ImRect footer = takeFooter(body, std::max(textHeight + px(8), px(hasButtons ? 38 : 24)));
    const float middle = footer.GetCenter().y;
    draw::paragraph({fonts().small, spill ? palette().text : palette().muted},
                    {footer.Min.x + left, middle - textHeight / 2}, width, text);
    landmarks::add(spill ? fmt::format("spill:{}", *spill) : hasButtons ? "spill:any" : "spill:none", footer);
    tooltips::keepClear(footer);
    if (!hasButtons) return;

    ImGui::SetCursorScreenPos(ImFloor({footer.Min.x + px(6), middle - ImGui::GetFrameHeight() / 2}));
    commands_.draw("spill:previous");
    ImGui::SameLine(0, px(4));
    commands_.draw("spill:next");
  }

  IntervalsFeature& feature_;
  SheetView commands_;
  SelectionFollower follower_;
  float width_ = 0;  // of what was last in view
};

}  // namespace

std::unique_ptr<View> viewOf(IntervalsFeature& feature) { return std::make_unique<IntervalsPanel>(feature); }

}  // namespace spillway::web
