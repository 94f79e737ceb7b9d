#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "web/parts/views.h"
#include "web/stack/section_view.h"
#include "web/stack/stack_feature.h"
#include "web/ui/draw.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

float stackRowHeight() { return px(22); }

// Takes its room off the bottom of `body`.
void paintLegend(ImRect& body) {
  ImRect footer = body;
  footer.Min.y = body.Max.y = std::max(body.Min.y, body.Max.y - px(26));
  draw::fill(footer, palette().header, px(7), ImDrawFlags_RoundCornersBottom);
  const ImVec2 at{footer.Min.x + px(12), footer.GetCenter().y};
  draw::markWritten({at - px(0, 6), at + px(20, 6)});
  const float end = draw::text({fonts().small, palette().muted}, at + px(26, 0), "last write");
  draw::textWithin({fonts().small, palette().faint}, {end + px(12), at.y}, footer.Max.x - px(4),
                   "Click: who wrote this?");
}

class StackPanel final : public PanelView {
 public:
  explicit StackPanel(StackFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override {
    if (const std::string why = feature_.whyEmpty(); !why.empty()) return panel.explainEmptiness(why);
    panel.remark(feature_.depthText(), palette().muted);

    const Dimmed dimmed(workspace.document().hasErrors());
    ImRect body = panel.body();
    paintLegend(body);
    const auto rowsInView = static_cast<uint64_t>(std::max(1.0f, (body.GetHeight() - px(4)) / stackRowHeight()));
    followRun(workspace.run().paused()->now(), rowsInView);
    followPointer(workspace, panel.body().Contains(ImGui::GetMousePos()), rowsInView);
    const ImRect view = scroller_.update("rows", "scrollbar", body, rowsInView, feature_.rows().size());
    if (const std::optional<WriterQuestion> question = paintRows(workspace, view, rowsInView)) feature_.ask(*question);
  }

 private:
  std::optional<WriterQuestion> paintRows(Workspace& workspace, const ImRect& view, uint64_t rowsInView) {
    const StackRows& rows = feature_.rows();
    std::optional<SectionPainter> painter;
    std::optional<WriterQuestion> question;
    ImRect box{view.Min + px(6, 3), {view.Max.x - px(6), view.Min.y + px(3) + stackRowHeight()}};
    for (uint64_t index = scroller_.first(); index < std::min(scroller_.first() + rowsInView, rows.size()); ++index) {
      const StackRows::Row row = rows[index];
      if (!painter || painter->number() != row.section) painter.emplace(workspace, rows, row.section);
      if (std::optional<WriterQuestion> asked = painter->paint(row, box)) question = std::move(asked);
      box.TranslateY(stackRowHeight());
    }
    return question;
  }

  // Shows the innermost call down to its last row or, if it is too tall for that, its last write.
  void followRun(const stepper::Machine& now, uint64_t rowsInView) {
    const StackRows& rows = feature_.rows();
    const bool hasMoved = std::exchange(seenStep_, now.steps()) != now.steps();
    const bool hasGrown = std::exchange(seenRows_, rows.size()) != rows.size();
    if (!hasMoved && !hasGrown) return;

    const uint64_t lowest = rows.size() - std::min(rowsInView, rows.size());
    const bool fits = rows.headingOf(rows.sectionCount() - 1) >= lowest;
    if (fits || hasGrown) scroller_.scrollTo(lowest);
    if (fits || now.lastWrite().step != now.steps()) return;
    if (const std::optional<uint64_t> written = rows.rowHolding(now.lastWrite().range.address))
      scroller_.reveal(*written, rowsInView);
  }

  void followPointer(const Workspace& workspace, bool isPointerHere, uint64_t rowsInView) {
    const std::optional<RunVariable> lit = workspace.litVariable();
    // Rows must not slide away under the pointer.
    if (std::exchange(seenLit_, lit) == lit || isPointerHere || !lit) return;
    const VariableList::Entry* variable = workspace.run().paused()->variables().find(*lit);
    if (variable == nullptr) return;
    for (const inspect::Storage& place : variable->locations) {
      if (place.is != inspect::Storage::Is::Stack) continue;
      if (const std::optional<uint64_t> row = feature_.rows().rowHolding(place.address))
        return scroller_.reveal(*row, rowsInView);
    }
  }

  StackFeature& feature_;
  RowScroller scroller_;
  uint64_t seenStep_ = 0;
  uint64_t seenRows_ = 0;
  std::optional<RunVariable> seenLit_;
};

}  // namespace

std::unique_ptr<View> viewOf(StackFeature& feature) { return std::make_unique<StackPanel>(feature); }

}  // namespace spillway::web
