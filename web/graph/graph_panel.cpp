#include "web/graph/diagram_view.h"
#include "web/graph/graph_feature.h"
#include "web/graph/stage_view.h"

namespace spillway::web {
namespace {

class GraphPanel final : public StagePanel {
 public:
  explicit GraphPanel(GraphFeature& feature)
      : StagePanel(feature), feature_(feature), graph_(feature, DiagramView::Shape::Graph) {}

 private:
  void drawPicture(const ImRect& area) override { graph_.draw(feature_.diagram(), area); }

  GraphFeature& feature_;
  DiagramView graph_;
};

}  // namespace

std::unique_ptr<View> viewOf(GraphFeature& feature) { return std::make_unique<GraphPanel>(feature); }

}  // namespace spillway::web
