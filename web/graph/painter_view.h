#pragma once

#include "web/graph/projection_view.h"
#include "web/graph/stage_feature.h"
#include "web/ui/layout.h"

namespace spillway::web {

struct DiagramScene {
  StageFeature& feature;
  const render::Diagram& diagram;
  const Projection& projection;
  const BlockMetrics& metrics;
  const ScrollArea& scroll;
  bool isTree;
  bool isOverview;
};

/// Only what is in view costs much.
void paintDiagram(const DiagramScene& scene);

}  // namespace spillway::web
