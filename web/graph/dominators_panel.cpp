#include <cmath>

#include "web/graph/diagram_view.h"
#include "web/graph/dominators_feature.h"
#include "web/graph/stage_view.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

class DominatorsPanel final : public StagePanel {
 public:
  explicit DominatorsPanel(DominatorsFeature& feature)
      : StagePanel(feature),
        feature_(feature),
        graph_(feature, DiagramView::Shape::Graph),
        tree_(feature, DiagramView::Shape::Tree) {}

 private:
  void drawPicture(const ImRect& area) override {
    if (feature_.picture() == "graph") return graph_.draw(feature_.graph(), area);
    if (area.GetWidth() < px(700) || area.GetHeight() < px(260)) return tree_.draw(feature_.tree(), area);
    const float x = area.Min.x + std::floor(area.GetWidth() * 0.55f);
    draw::fill({x, area.Min.y + px(4), x + px(1), area.Max.y - px(4)}, palette().border);
    graph_.draw(feature_.graph(), {area.Min, {x, area.Max.y}});
    tree_.draw(feature_.tree(), {{x + px(1), area.Min.y}, area.Max});
  }

  DominatorsFeature& feature_;
  DiagramView graph_;
  DiagramView tree_;
};

}  // namespace

std::unique_ptr<View> viewOf(DominatorsFeature& feature) { return std::make_unique<DominatorsPanel>(feature); }

}  // namespace spillway::web
