#include <optional>
#include <string>

#include "web/graph/graph_feature.h"
#include "web/graph/graph_view.h"
#include "web/parts/selection_follower.h"
#include "web/parts/views.h"
#include "web/ui/theme.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

class GraphPanel final : public PanelView {
 public:
  explicit GraphPanel(GraphFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override {
    if (const std::string why = feature_.whyEmpty(); !why.empty()) return panel.explainEmptiness(why);
    const FlowGraph& graph = feature_.graph();
    follower_.follow(feature_.functionKey());
    const Dimmed dimmed(feature_.isStale());
    panel.caption(feature_.function().name, counted(graph.blocks.size(), "block"));

    const Projection projection(graph, ImMax(panel.body().GetSize() - px(12, 12), {1, 1}), showsOverview_);
    std::optional<ImRect> reveal;
    if (const std::optional<uint32_t> instruction =
            follower_.instructionToReveal(workspace.attention(), panel.body())) {
      reveal = projection.of(projection.layout().blocks[inspect::blockOf(graph.blocks, *instruction)]);
      reveal->Expand(px(40));
    }
    const ScrollArea scroll("graph", panel.body(), projection.size(), reveal);
    drawGraph(feature_, projection, scroll);
    if (!projection.fitsAtFullSize()) drawZoomButton(scroll.view());
  }

 private:
  void drawZoomButton(const ImRect& view) {
    const std::string_view label = showsOverview_ ? "Full size" : "Overview";
    ImGui::SetCursorScreenPos(view.Max - ImVec2{buttonWidth(label), ImGui::GetFrameHeight()} - px(4, 4));
    if (!button("overview", label)) return;
    showsOverview_ = !showsOverview_;
    follower_.restart();
  }

  GraphFeature& feature_;
  SelectionFollower follower_;
  bool showsOverview_ = false;
};

}  // namespace

std::unique_ptr<View> viewOf(GraphFeature& feature) { return std::make_unique<GraphPanel>(feature); }

}  // namespace spillway::web
