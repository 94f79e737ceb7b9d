#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "web/document/words.h"
#include "web/parts/reading_view.h"
#include "web/parts/views.h"
#include "web/ui/draw.h"
#include "web/ui/explorer.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"
#include "web/variables/variable_rows_view.h"
#include "web/variables/variables_feature.h"

namespace spillway::web {
namespace {

float variableRowHeight() { return px(21); }

void drawLastPrinted(Workspace& workspace, const std::string& line, const ImRect& footer) {
  const size_t printed = workspace.run().paused()->now().output().size();
  const ImVec2 at{footer.Min.x + px(12), footer.GetCenter().y};
  draw::fill(footer, palette().header, px(7), ImDrawFlags_RoundCornersBottom);
  landmarks::add(fmt::format("printed:{}", printed), footer);
  const float end = draw::text({fonts().small, palette().faint}, at, printed == 0 ? "nothing printed yet" : "printed");
  draw::textWithin({fonts().smallCode, palette().text}, {end + px(7), at.y}, footer.Max.x - px(8), line);
  if (printed == 0 || !explorer::isPointedAt(footer)) return;
  draw::offerClick(footer);
  tooltip("The last line that was printed", "Click to see all of the output.");
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) workspace.panels().reveal("output");
}

class VariablesPanel final : public PanelView {
 public:
  explicit VariablesPanel(VariablesFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override {
    if (workspace.run().session()) drawHexButton(workspace.run(), panel, "variables:hex");
    const std::optional<std::string> printed = feature_.lastPrinted();
    ImRect list = panel.body();
    if (printed) list.Max.y = std::max(list.Min.y, list.Max.y - px(26));
    const std::string why = feature_.whyEmpty();
    why.empty() ? drawList(workspace, panel, list) : panel.explainEmptiness(why);
    if (printed) drawLastPrinted(workspace, *printed, {list.GetBL(), panel.body().Max});
  }

 private:
  void drawList(Workspace& workspace, const Panel& panel, const ImRect& area) {
    const Dimmed dimmed(workspace.document().hasErrors());
    const DebugSession& session = *workspace.run().paused();
    const VariableList& list = session.variables();
    const auto rowsInView = static_cast<uint64_t>(std::max(1.0f, (area.GetHeight() - px(3)) / variableRowHeight()));
    followRun(workspace.run(), rowsInView);
    followPointer(workspace, area.Contains(ImGui::GetMousePos()), rowsInView);
    const ImRect view = scroller_.update("variables", "variables:scrollbar", area, rowsInView, list.size());

    const VariableRowPainter painter(feature_);
    ImRect box{view.Min + px(6, 2), {view.Max.x - px(6), view.Min.y + px(2) + variableRowHeight()}};
    for (uint64_t row = scroller_.first(); row < std::min(scroller_.first() + rowsInView, list.size()); ++row) {
      painter.paint(row, box);
      box.TranslateY(variableRowHeight());
    }
    // Its heading may be far above.
    const VariableList::Row top = list[scroller_.first()];
    if (top.entry)
      panel.caption(session.state().functionOf(top.depth).name, fmt::format("depth {}", withCommas(top.depth + 1)));
  }

  // Shows the innermost frame, and in it the first variable that has changed.
  void followRun(const Runner& run, uint64_t rowsInView) {
    if (std::exchange(seenRevision_, run.revision()) == run.revision()) return;
    const size_t frames = run.paused()->state().frames().size();
    if (std::exchange(seenFrames_, frames) != frames) scroller_.scrollTo(0);
    const std::span<const VariableList::Entry> entries = run.paused()->variables().entriesAt(frames - 1);
    const auto changed = std::find_if(entries.begin(), entries.end(), [](const auto& each) { return each.hasChanged; });
    if (changed != entries.end()) scroller_.reveal(1 + static_cast<uint64_t>(changed - entries.begin()), rowsInView);
  }

  void followPointer(const Workspace& workspace, bool isPointerHere, uint64_t rowsInView) {
    const std::optional<RunVariable> lit = workspace.litVariable();
    // Rows must not slide away under the pointer.
    if (std::exchange(seenLit_, lit) == lit || isPointerHere || !lit) return;
    if (const std::optional<uint64_t> row = workspace.run().paused()->variables().rowOf(*lit))
      scroller_.reveal(*row, rowsInView);
  }

  VariablesFeature& feature_;
  RowScroller scroller_;
  uint64_t seenRevision_ = 0;
  size_t seenFrames_ = 0;
  std::optional<RunVariable> seenLit_;
};

}  // namespace

std::unique_ptr<View> viewOf(VariablesFeature& feature) { return std::make_unique<VariablesPanel>(feature); }

}  // namespace spillway::web
