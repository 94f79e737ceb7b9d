#include "web/app/details.h"

#include "web/levels/kinds_panel.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

void drawEnlargeButton(bool& isLarge, Panel& panel) {
  panel.placeInHeader(px(26));
  if (iconButton("enlarge", "", isLarge ? draw::Icon::ChevronDown : draw::Icon::ChevronUp)) isLarge = !isLarge;
  itemTooltip(isLarge ? "Give the room back to the listing" : "Make this panel taller");
}

}  // namespace

void Details::draw(Workspace& workspace, const ImRect& area) {
  using enum Workspace::DetailTab;
  Panel panel(
      "encoding",
      {"Encoding", "Intervals", "Graph", "Registers", "Safepoint", "Heap", "Passes", "Levels", "Kinds", "Compare"},
      workspace.detailTab, area);
  drawEnlargeButton(workspace.enlargesDetails, panel);
  switch (workspace.detailTab) {
    case Encoding:
      return encoding_.draw(workspace, panel);
    case Intervals:
      return intervals_.draw(workspace, panel);
    case Graph:
      return graph_.draw(workspace, panel);
    case Registers:
      return registers_.draw(workspace, panel);
    case Safepoint:
      return safepoint_.draw(workspace, panel);
    case Heap:
      return heap_.draw(workspace, panel);
    case Passes:
      return passes_.draw(workspace, panel);
    case Levels:
      return levels_.draw(workspace, panel);
    case Kinds:
      return drawKinds(workspace, panel);
    case Compare:
      return compare_.draw(workspace, panel);
  }
}

}  // namespace spillway::web
