#pragma once

#include "web/passes/passes_feature.h"
#include "web/ui/layout.h"

namespace spillway::web {

/// The passes to choose from, each with the sizes that it leaves.
void drawSteps(PassesFeature& feature, const ImRect& area);
float heightOfSteps(PassesFeature& feature, float width);

}  // namespace spillway::web
