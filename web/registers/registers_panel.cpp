#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "web/parts/reading_view.h"
#include "web/parts/views.h"
#include "web/registers/lanes_view.h"
#include "web/registers/registers_feature.h"
#include "web/ui/draw.h"
#include "web/ui/explorer.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

void paintFlag(const FlagRow& flag, const ImRect& box) {
  const float y = box.GetCenter().y;
  draw::fill(box, palette().header, px(3));
  if (flag.hasChanged) draw::markWritten(box);
  draw::text({fonts().smallCode, palette().muted}, {box.Min.x + px(6), y}, flag.name);
  draw::textBefore({fonts().code, flag.isDefined() ? palette().text : palette().faint}, {box.Max.x - px(7), y},
                   flag.value);
  landmarks::add(fmt::format("flag:{}={}", flag.name, flag.value), box);
  if (!explorer::isPointedAt(box)) return;
  tooltip(flag.meaning, flag.isDefined() ? "" : "It is undefined here: a real CPU may leave either value in it.");
}

/// With the remark beside them, or below if it has no room there. Returns the y below both.
float paintFlags(const std::vector<FlagRow>& flags, std::string_view remark, ImVec2 at, float width) {
  ImRect box{at, at + px(42, 19)};
  for (const FlagRow& flag : flags) {
    paintFlag(flag, box);
    box.TranslateX(px(46));
  }
  const draw::Pen pen{fonts().small, palette().faint};
  const bool areDefined = std::all_of(flags.begin(), flags.end(), [](const FlagRow& flag) { return flag.isDefined(); });
  const std::string_view words = remark.empty() && !areDefined ? "? is undefined" : remark;
  if (box.Min.x + px(4) + draw::widthOf(pen.font, words) <= at.x + width) {
    draw::text(pen, {box.Min.x + px(4), box.GetCenter().y}, words);
  } else if (!remark.empty()) {
    return draw::paragraph(pen, {at.x, box.Max.y + px(2)}, width, remark) + px(4);
  }
  return box.Max.y + px(4);
}

/// Draws the registers, and notes the one whose writer the user asks for.
class RegisterPainter {
 public:
  RegisterPainter(Workspace& workspace, const ScrollArea& scroll)
      : workspace_(workspace), session_(*workspace.run().paused()), lit_(workspace.litVariable()), scroll_(scroll) {}

  std::optional<Reg> asked() const { return asked_; }

  /// The lanes go beside their label or, in a narrow panel, under it. Returns the y below them.
  float paintLanes(const RegisterRow& row, ImVec2 at, float width) {
    const bool isBeside = width >= px(460);
    const ImVec2 inset = isBeside ? px(172, 0) : px(6, 20);
    const ImRect box{at, at + ImVec2{width, inset.y + heightOfLanes(row.lanes, width - inset.x - px(6))}};
    const float y = at.y + px(10);
    const float right = (isBeside ? at.x + inset.x : box.Max.x) - px(6);
    const std::string name = row.reading.name();
    paintGround(row, box, y);
    const float nameEnd = draw::textWithin({fonts().code, palette().text}, {at.x + px(54), y}, right, name);
    draw::textWithin({fonts().small, palette().faint}, {nameEnd + (name.empty() ? 0 : px(6)), y}, right,
                     row.reading.role);
    drawLanes(row.lanes, classOf(row.state.reg) == RegisterClass::Mask, {at + inset, box.Max - px(6, 0)},
              name.empty() ? std::vector{row.name} : row.reading.names);
    if (scroll_.isPointedAt(box)) offer(row, box, fmt::format("{}, with number 0 first", row.name));
    return box.Max.y + px(2);
  }

  /// In columns, which fill `area` if it has room for them. Returns the y below them.
  float paintGrid(const std::vector<RegisterRow>& scalars, const ImRect& area) {
    constexpr size_t kRowsPerColumn = 8;
    const size_t mostColumns = (scalars.size() + kRowsPerColumn - 1) / kRowsPerColumn;
    const size_t columns = std::clamp<size_t>(static_cast<size_t>(area.GetWidth() / px(230)), 1, mostColumns);
    const size_t rows = std::max(kRowsPerColumn, (scalars.size() + columns - 1) / columns);
    const ImVec2 pitch{std::floor((area.GetWidth() + px(8)) / static_cast<float>(columns)),
                       std::clamp(std::floor(area.GetHeight() / static_cast<float>(rows)), px(20), px(30))};
    for (size_t index = 0; index < scalars.size(); ++index) {
      const size_t column = index / rows;
      const ImVec2 at = area.Min + pitch * ImVec2{static_cast<float>(column), static_cast<float>(index % rows)};
      paintScalar(scalars[index], {at, at + pitch - px(8, 2)});
    }
    return area.Min.y + pitch.y * static_cast<float>(rows);
  }

 private:
  void paintGround(const RegisterRow& row, const ImRect& box, float y) const {
    const bool isOwned = !row.reading.names.empty();
    draw::fill(box, isOwned ? withAlpha(palette().blue, 0.14f) : palette().header, px(3));
    const bool isLit = lit_ && lit_->isAmong(row.state.owners);
    if (isLit) draw::markOwned(box);
    landmarks::add("register:" + row.name, box, isLit);
    if (workspace_.attention().lit().referenceRegisters.contains(row.state.reg)) {
      draw::markReference(box);
      landmarks::add("reference:" + row.name, box);
    }
    if (row.hasChanged) {
      draw::markWritten(box);
      landmarks::add("changed:" + row.name, box);
    }
    draw::text({fonts().code, isOwned ? palette().blue : palette().faint}, {box.Min.x + px(6), y}, row.name);
  }

  void paintScalar(const RegisterRow& row, const ImRect& box) {
    paintGround(row, box, box.GetCenter().y);
    const float nameWidth = classOf(row.state.reg) == RegisterClass::Vector ? px(54) : px(40);
    drawReading(row.reading, {box.Min + ImVec2{nameWidth, 0}, box.Max - px(8, 0)}, palette().faint,
                "register:" + row.name);
    if (scroll_.isPointedAt(box)) offer(row, box, fmt::format("{} = {:#018x}", row.name, row.state.bits[0]));
  }

  void offer(const RegisterRow& row, const ImRect& box, std::string_view heading) {
    if (!row.state.owners.empty()) workspace_.attention().hover(subjectOf(session_.state(), row.state.owners.back()));
    if (offerWriter(box, heading, detailOf(row, session_))) asked_ = row.state.reg;
  }

  Workspace& workspace_;
  const DebugSession& session_;
  std::optional<RunVariable> lit_;
  const ScrollArea& scroll_;
  std::optional<Reg> asked_;
};

class RegistersPanel final : public PanelView {
 public:
  explicit RegistersPanel(const RegistersFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override {
    if (workspace.run().session()) drawHexButton(workspace.run(), panel, "hex");
    if (!feature_.whyEmpty().empty()) return panel.explainEmptiness(feature_.whyEmpty());
    const Dimmed dimmed(workspace.document().hasErrors());
    const RegisterRows rows = feature_.rows();
    const ScrollArea scroll("registers", panel.body(), {0, height_});
    const float width = scroll.view().GetWidth() - px(12);
    const float bottom = scroll.origin().y + panel.body().GetHeight() - px(4);

    RegisterPainter painter(workspace, scroll);
    ImVec2 at = scroll.origin() + px(6, 5);
    at.y = paintFlags(rows.flags, feature_.remark(), at, width);
    for (const RegisterRow& row : rows.withLanes) at.y = painter.paintLanes(row, at, width);
    height_ = painter.paintGrid(rows.scalars, {at, {at.x + width, bottom}}) + px(2) - scroll.origin().y;
    if (painter.asked()) workspace.run().steer().seekLastWrite(*painter.asked());
  }

 private:
  const RegistersFeature& feature_;
  float height_ = 0;  // of what was last drawn
};

}  // namespace

std::unique_ptr<View> viewOf(RegistersFeature& feature) { return std::make_unique<RegistersPanel>(feature); }

}  // namespace spillway::web
