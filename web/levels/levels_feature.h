#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The function in view, compiled for v2, v3 and v4, side by side.
class LevelsFeature final : public Feature {
 public:
  using Feature::Feature;
};

std::unique_ptr<View> viewOf(LevelsFeature& feature);

}  // namespace spillway::web
