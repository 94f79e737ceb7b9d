#include <memory>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "web/document/test_summary.h"
#include "web/parts/colours.h"
#include "web/parts/sheet_view.h"
#include "web/parts/views.h"
#include "web/results/results_feature.h"
#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

std::pair<draw::Icon, ImU32> markOfEntry(const ResultEntry& entry) {
  if (entry.claim) return markFor(entry.claim->verdict);
  return entry.isError() ? std::pair(draw::Icon::Cross, palette().red)
                         : std::pair(draw::Icon::Warning, palette().yellow);
}

ImFont* fontOfTitle(const ResultEntry& entry) { return entry.claim ? fonts().code : fonts().text; }

/// Stacks entries from the top of a scroll area down.
class EntryPainter {
 public:
  EntryPainter(ResultsFeature& feature, const ScrollArea& scroll)
      : feature_(feature), scroll_(scroll), y_(scroll.origin().y + px(6)) {}

  float height() const { return y_ - scroll_.origin().y + px(6); }

  void paint(const ResultEntry& entry) {
    const Dimmed dimmed(entry.claim && feature_.workspace().document().hasErrors());
    const std::string& line = entry.place;
    ImRect box{scroll_.view().Min.x + px(2), y_, scroll_.view().Max.x - px(2), y_};
    const float lineRight = box.Max.x - px(entry.claim ? 34 : 8);
    y_ = box.Max.y = paintWords(entry, box, lineRight - draw::widthOf(fonts().small, line) - px(8)) + px(3);
    if (!scroll_.view().Overlaps(box)) return;

    const float middle = box.Min.y + px(3) - draw::topOfLine(fontOfTitle(entry), 0);
    const auto [icon, ink] = markOfEntry(entry);
    draw::icon(icon, {box.Min.x + px(16), middle}, ink);
    draw::textBefore({fonts().small, palette().faint}, {lineRight, middle}, line);
    landmarks::add(entry.name, box);
    if (entry.onCpu) landmarks::add(fmt::format("cpu:{}:{}", nameOf(entry.onCpu->verdict.is), entry.key), box);
    takeClicks(entry, box, middle);
  }

 private:
  /// The title ends at `titleRight`, and the rest may run on under the line's number. Returns the y below them.
  static float paintWords(const ResultEntry& entry, const ImRect& box, float titleRight) {
    ImVec2 at = box.Min + px(32, 3);
    at.y = draw::paragraph({fontOfTitle(entry), palette().text}, at, titleRight - at.x, entry.title());
    if (!entry.claim) return at.y;
    const float width = box.Max.x - px(8) - at.x;
    at.y = draw::paragraph({fonts().small, markOfEntry(entry).second}, at, width, detailOf(*entry.claim));
    at.y = draw::paragraph({fonts().smallCode, palette().muted}, at, width, entry.claim->output);
    if (!entry.onCpu) return at.y;
    return draw::paragraph({fonts().small, markFor(entry.onCpu->verdict).second}, at, width, summaryOf(*entry.onCpu));
  }

  void takeClicks(const ResultEntry& entry, const ImRect& box, float middle) {
    if (scroll_.isPointedAt(box)) {
      draw::fill(box, withAlpha(palette().text, 0.06f), px(3));
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    if (entry.isTest() && isStepPressed(ResultsFeature::stepCommand(entry), {box.Max.x - px(17), middle})) {
      feature_.stepThrough(entry);
    } else if (scroll_.isClicked(box)) {
      feature_.goTo(entry);
    }
  }

  bool isStepPressed(const Command& command, ImVec2 centre) const {
    const ImRect box{centre - px(11, 9), centre + px(11, 9)};
    const bool isPointedAt = scroll_.isPointedAt(box);
    draw::fill(box, isPointedAt ? palette().border : palette().raised, px(4));
    draw::icon(draw::Icon::Forwards, centre, palette().text);
    landmarks::add(command.id, box);
    if (isPointedAt) tooltip(command.label);
    return scroll_.isClicked(box);
  }

  ResultsFeature& feature_;
  const ScrollArea& scroll_;
  float y_;
};

class ResultsPanel final : public PanelView {
 public:
  explicit ResultsPanel(ResultsFeature& feature)
      : feature_(feature), stop_(feature.workspace(), [&feature](Sheet& sheet) { feature.describeStop(sheet); }) {}

  void draw(Workspace& workspace, Panel& panel) override {
    const std::vector<ResultEntry> entries = feature_.entries();
    if (entries.empty()) return panel.explainEmptiness(feature_.invitation());
    drawHeader(workspace.document(), panel);
    const ScrollArea scroll("entries", panel.body(), {0, height_});
    EntryPainter painter(feature_, scroll);
    for (const ResultEntry& entry : entries) painter.paint(entry);
    height_ = painter.height();
  }

 private:
  void drawHeader(const Document& document, Panel& panel) {
    if (document.hasErrors()) return;
    const bool hasAssembly = document.compilation()->program().hasAssembly();
    if (stop_.find("stop") == nullptr)
      return panel.remark(hasAssembly ? "on the stepper" : "interpreter and stepper", palette().faint);
    panel.placeInHeader(buttonWidth("Stop"));
    stop_.drawBriefly("stop", "Stop");
  }

  ResultsFeature& feature_;
  SheetView stop_;
  float height_ = 0;  // of what was last drawn
};

}  // namespace

std::unique_ptr<View> viewOf(ResultsFeature& feature) { return std::make_unique<ResultsPanel>(feature); }

}  // namespace spillway::web
