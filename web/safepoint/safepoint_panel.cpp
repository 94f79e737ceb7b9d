#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/render/places.h"
#include "core/render/safepoints.h"
#include "web/parts/views.h"
#include "web/safepoint/safepoint_feature.h"
#include "web/safepoint/state_card_view.h"
#include "web/ui/draw.h"
#include "web/ui/flow.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

void paintChip(Flow& flow, std::string_view text, bool isReference) {
  const ImVec2 size{draw::widthOf(fonts().smallCode, text) + px(isReference ? 16 : 8), px(19)};
  const ImVec2 at = flow.place(size + px(0, 3), px(5));
  const ImRect box{at, at + size};
  draw::fill(box, palette().header, px(3));
  draw::textCentred({fonts().smallCode, isReference ? palette().text : palette().faint}, box.GetCenter(), text);
  if (!isReference) return;
  draw::markReference(box);
  landmarks::add(fmt::format("root:{}", text), box);
}

// Every general register is there, so that those that hold no reference can be seen too.
float paintReferenceMap(const inspect::SafepointReport& safepoint, ImVec2 at, float width) {
  Flow flow(at, width);
  const std::string_view title = safepoint.references.empty() ? "No references" : "References";
  draw::text({fonts().small, palette().muted},
             flow.place({draw::widthOf(fonts().small, title), px(22)}, px(12)) + px(0, 9), title);
  RegisterSet registers;
  for (const inspect::Location& reference : safepoint.references) {
    if (const auto* in = std::get_if<inspect::InRegister>(&reference)) registers.add(in->reg);
  }
  for (const Reg reg : RegisterSet::range(Reg::Rax, Reg::R15)) paintChip(flow, nameOf(reg), registers.contains(reg));
  for (const inspect::Location& reference : safepoint.references) {
    if (std::holds_alternative<inspect::InFrame>(reference)) paintChip(flow, render::textOf(reference), true);
  }
  return flow.bottom();
}

void paintOffer(const inspect::SafepointReport& safepoint, const inspect::FunctionReport& function, const ImRect& box) {
  const ImVec2 at{box.Min.x, box.GetCenter().y};
  draw::icon(draw::Icon::Diamond, at + px(10, 0), palette().green);
  const float end = draw::text({fonts().text, palette().text}, at + px(24, 0), labelOf(safepoint, function));
  draw::textWithin({fonts().small, palette().muted}, {std::max(at.x + px(190), end + px(12)), at.y}, box.Max.x,
                   render::referencesOf(safepoint));
}

class SafepointPanel final : public PanelView {
 public:
  explicit SafepointPanel(SafepointFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override {
    if (const std::string why = feature_.whyEmpty(); !why.empty()) return panel.explainEmptiness(why);
    const Dimmed dimmed(workspace.document().hasErrors());
    const std::optional<ShownSafepoint> safepoint = feature_.shown();
    safepoint ? drawSafepoint(workspace, panel, *safepoint) : drawOffers(panel);
  }

 private:
  void drawOffers(const Panel& panel) {
    const inspect::FunctionReport& function = feature_.function();
    const size_t count = function.safepoints.size();
    panel.caption(function.name, counted(count, "safepoint"));
    const float pitch = px(22);
    const ScrollArea scroll("safepoints", panel.body(), {0, px(12) + pitch * static_cast<float>(count)});
    const RowRange rows = scroll.visibleRows(px(6), pitch, count);
    for (size_t row = rows.first; row < rows.end; ++row) {
      const float top = scroll.origin().y + px(6) + pitch * static_cast<float>(row);
      const ImRect box{scroll.view().Min.x + px(6), top, scroll.view().Max.x - px(6), top + pitch};
      paintOffer(function.safepoints[row], function, box);
      landmarks::add(fmt::format("offer:{}", row), box);
      if (scroll.isPointedAt(box)) draw::offerClick(box);
      if (scroll.isClicked(box)) feature_.select(function.safepoints[row]);
    }
  }

  void drawSafepoint(Workspace& workspace, const Panel& panel, const ShownSafepoint& safepoint) {
    const bool fitsHeader = draw::widthOf(fonts().small, safepoint.title) <= panel.header().GetWidth();
    panel.remark(safepoint.title, palette().muted);
    const ScrollArea scroll("state", panel.body(), {0, height_});
    const float width = scroll.view().GetWidth() - px(24);
    ImVec2 at = scroll.origin() + px(12, 7);
    if (!fitsHeader) at.y = draw::paragraph({fonts().small, palette().text}, at, width, safepoint.title) + px(4);
    at.y = paintReferenceMap(safepoint.report, at, width) + px(2);
    const ImU32 ink = safepoint.values == ShownSafepoint::Values::Became ? palette().yellow : palette().muted;
    at.y = draw::paragraph({fonts().small, ink}, at, width, safepoint.explanation()) + px(6);
    Flow flow(at, width);
    for (const render::StateTable& table : safepoint.tables) {
      const ImRect card = paintStateCard(table, safepoint.values, flow, width);
      if (table.line.exists() && scroll.isPointedAt(card))
        offerLine(workspace, {Subject::Is::Line, safepoint.function, table.line.number()}, card);
    }
    height_ = flow.bottom() - scroll.origin().y;
  }

  static void offerLine(Workspace& workspace, const Subject& line, const ImRect& card) {
    draw::offerClick(card);
    workspace.attention().hover(line);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && workspace.document().isListingCurrent())
      workspace.reveal(line.lineIn(workspace.document().listing()));
  }

  SafepointFeature& feature_;
  float height_ = 0;  // of what was last drawn
};

}  // namespace

std::unique_ptr<View> viewOf(SafepointFeature& feature) { return std::make_unique<SafepointPanel>(feature); }

}  // namespace spillway::web
