#include "web/graph/diagram_view.h"

#include <utility>

#include "web/graph/painter_view.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

void DiagramView::draw(const render::Diagram& diagram, const render::Diagram& widest, const ImRect& area) {
  layOut(widest);
  const Attention& attention = feature_.workspace().attention();
  const ImVec2 room = ImMax(area.GetSize() - px(12, 12), {1, 1});
  const bool isResized = std::exchange(room_, room).x != room.x;
  const bool hasMoved = std::exchange(focus_, feature_.focus()) != feature_.focus();
  if (isResized || (hasMoved && !area.Contains(ImGui::GetMousePos()))) follower_.restart();

  const Projection projection(layouts_, room, showsOverview_);
  std::optional<ImRect> reveal;
  if (follower_.isDue(attention, area) && focus_) {
    reveal = projection.of(projection.layout().blocks[*focus_]);
    reveal->Max = ImMin(reveal->Max, reveal->Min + room);
    reveal->Expand(ImMin((room - reveal->GetSize()) / 2, px(40, 40)));
  }
  const bool isTree = shape_ == Shape::Tree;
  const ScrollArea scroll(isTree ? "tree" : "graph", area, projection.size(), reveal);
  paintDiagram({feature_, diagram, projection, layouts_.metrics, scroll, isTree, showsOverview_});
  if (showsOverview_ || !projection.fitsAtFullSize()) drawZoomButton(scroll.view());
}

void DiagramView::layOut(const render::Diagram& diagram) {
  const std::tuple wanted(feature_.revision(), showsOverview_, px(1000));
  if (std::exchange(laidOutFor_, wanted) == wanted) return;
  layouts_ = Layouts::of(diagram, shape_ == Shape::Tree ? nullptr : &feature_.report().nest, showsOverview_);
  follower_.restart();
}

void DiagramView::drawZoomButton(const ImRect& view) {
  const std::string_view label = showsOverview_ ? "Full size" : "Overview";
  ImGui::SetCursorScreenPos(view.Max - ImVec2{buttonWidth(label), ImGui::GetFrameHeight()} - px(4, 4));
  if (button(shape_ == Shape::Tree ? "tree:overview" : "overview", label)) showsOverview_ = !showsOverview_;
}

}  // namespace spillway::web
