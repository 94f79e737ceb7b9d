#include "web/graph/diagram_view.h"
#include "web/graph/liveness_feature.h"
#include "web/graph/stage_view.h"

namespace spillway::web {
namespace {

class LivenessPanel final : public StagePanel {
 public:
  explicit LivenessPanel(LivenessFeature& feature)
      : StagePanel(feature), feature_(feature), graph_(feature, DiagramView::Shape::Graph) {}

 private:
  void drawPicture(const ImRect& area) override {
    graph_.draw(feature_.diagram(), feature_.diagramAtFixedPoint(), area);
  }

  LivenessFeature& feature_;
  DiagramView graph_;
};

}  // namespace

std::unique_ptr<View> viewOf(LivenessFeature& feature) { return std::make_unique<LivenessPanel>(feature); }

}  // namespace spillway::web
