#include <algorithm>
#include <memory>
#include <optional>

#include <fmt/format.h>

#include "web/parts/sheet_view.h"
#include "web/parts/views.h"
#include "web/stepping/moves.h"
#include "web/stepping/stepping_feature.h"
#include "web/stepping/track_view.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

/// The bar grows upwards, so its buttons stay under the pointer when a run starts and the timeline appears.
enum class BarForm : uint8_t {
  OneRow,
  TimelineAbove,
  Stacked,  // the timeline, the call, and the moves
};

BarForm formFor(float width) {
  if (width >= px(1150)) return BarForm::OneRow;
  return width >= px(810) ? BarForm::TimelineAbove : BarForm::Stacked;
}

float controlsHeight(BarForm form) { return form == BarForm::Stacked ? px(74) : px(42); }
float strideWidth() { return buttonWidth("by instruction"); }

/// With the menu of tests. It has more of the row where the timeline has a row of its own.
float callWidth(float room) {
  const bool sharesRow = formFor(room + px(16)) == BarForm::OneRow;
  return std::clamp(sharesRow ? room * 0.19f : room - px(700), px(175), px(320));
}

void drawInvitation(const Runner& run, const ImRect& area) {
  const ImVec2 at{area.Min.x, area.GetCenter().y};
  if (!run.callError().empty()) {
    draw::textWithin({fonts().text, palette().red}, at, area.Max.x, run.callError());
    return landmarks::add("call:error", area);
  }
  const std::string words =
      fmt::format("Press Step or {} to run the real bytes, forwards and backwards.", shortcutName("Enter"));
  for (const std::string_view each : {std::string_view(words), std::string_view("Press Step to run the real bytes.")}) {
    if (draw::widthOf(fonts().text, each) > area.GetWidth()) continue;
    draw::text({fonts().text, palette().faint}, at, each);
    return;
  }
}

// The buttons may have begun or ended a run, so this asks anew.
void drawProgress(Workspace& workspace, const ImRect& area) {
  workspace.run().session() ? drawTimeline(workspace, area) : drawInvitation(workspace.run(), area);
}

class TimelineBar final : public StripView {
 public:
  explicit TimelineBar(SteppingFeature& feature)
      : controls_(feature.workspace(), [&feature](Sheet& sheet) { feature.describeControls(sheet); }) {}

  float height(const Workspace& workspace, float width) const override {
    const BarForm form = formFor(width);
    const bool hasProgress = workspace.run().session() || !workspace.run().callError().empty();
    return controlsHeight(form) + (form != BarForm::OneRow && hasProgress ? px(34) : 0);
  }

  void draw(Workspace& workspace, const ImRect& area) override {
    draw::fill(area, palette().panel, px(7));
    const BarForm form = formFor(area.GetWidth());
    const ImRect controls{area.Min.x + px(8), area.Max.y - controlsHeight(form), area.Max.x - px(8), area.Max.y};
    std::optional<ImRect> above;
    if (controls.Min.y > area.Min.y + px(20))
      above = {controls.Min.x, area.Min.y, controls.Max.x, controls.Min.y + px(7)};
    form == BarForm::Stacked ? drawStacked(workspace, controls, above) : drawInRow(workspace, controls, above);
  }

 private:
  void drawInRow(Workspace& workspace, const ImRect& row, const std::optional<ImRect>& above) {
    const float top = row.Min.y + px(8);
    drawCall(workspace, {row.Min.x, top}, row.Min.x + callWidth(row.GetWidth()));
    ImGui::SameLine(0, px(12));
    drawMoves(row.GetWidth());
    const float strideLeft = ImGui::GetItemRectMax().x + px(5);
    drawStride(workspace.run(), {strideLeft, top});
    const float closeLeft = row.Max.x - controls_.widthOf("close");
    const float stopLeft = closeLeft - px(5) - controls_.widthOf("halt");
    const ImRect beside{strideLeft + strideWidth() + px(12), row.Min.y, stopLeft - px(10), row.Max.y};
    if (above || beside.GetWidth() > px(40)) drawProgress(workspace, above.value_or(beside));
    drawAt("halt", {stopLeft, top});
    drawAt("close", {closeLeft, top});
  }

  void drawStacked(Workspace& workspace, const ImRect& rows, const std::optional<ImRect>& above) {
    const float top = rows.Min.y + px(8);
    const float strideLeft = rows.Max.x - strideWidth();
    drawCall(workspace, {rows.Min.x, top}, strideLeft - px(5));
    drawStride(workspace.run(), {strideLeft, top});
    ImGui::SetCursorScreenPos({rows.Min.x, top + px(32)});
    drawMoves(rows.GetWidth());
    if (!above) return;
    const float closeLeft = rows.Max.x - controls_.widthOf("close");
    const float stopLeft = closeLeft - px(5) - controls_.widthOf("halt");
    drawProgress(workspace, {above->Min, {stopLeft - px(5), above->Max.y}});
    drawAt("halt", {stopLeft, above->Min.y + px(8)});
    drawAt("close", {closeLeft, above->Min.y + px(8)});
  }

  void drawAt(std::string_view id, ImVec2 corner) {
    if (controls_.find(id) == nullptr) return;
    ImGui::SetCursorScreenPos(corner);
    controls_.draw(id);
  }

  void drawCall(const Workspace& workspace, ImVec2 corner, float right) {
    drawAt("pick", corner);
    ImGui::SameLine(0, px(5));
    controls_.draw("call", right - ImGui::GetCursorScreenPos().x);
    const Command& call = controls_.find("call")->command;
    if (!workspace.keys().areWithField(call.id)) itemTooltip(call.label, call.hint);
  }

  // On the narrowest phones, the forward buttons do without their arrows.
  void drawMoves(float room) {
    const bool isTight = room < px(340);
    for (const MoveControl& control : kMoveControls) {
      if (&control != kMoveControls.data()) ImGui::SameLine(0, px(isTight ? 2 : 5));
      controls_.drawBriefly(idOf(control, Direction::Backwards), "", draw::Icon::Backwards);
      ImGui::SameLine(0, px(1));
      controls_.drawBriefly(idOf(control, Direction::Forwards), control.face,
                            isTight ? std::nullopt : std::optional(draw::Icon::Forwards));
    }
  }

  // It keeps the room of its longer label, so that nothing moves under the pointer.
  void drawStride(const Runner& run, ImVec2 corner) {
    const std::string_view unit = unitOf(run.stride());
    ImGui::SetCursorScreenPos(corner);
    controls_.drawBriefly("stride", fmt::format("by {}", unit));
    landmarks::addLastItem(fmt::format("stride:{}", unit));
  }

  SheetView controls_;
};

}  // namespace

std::unique_ptr<View> viewOf(SteppingFeature& feature) { return std::make_unique<TimelineBar>(feature); }

}  // namespace spillway::web
