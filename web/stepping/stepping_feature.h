#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The bar along the bottom: the call to step, the buttons that move through it, and its timeline.
class SteppingFeature final : public Feature {
 public:
  using Feature::Feature;
};

std::unique_ptr<View> viewOf(SteppingFeature& feature);

}  // namespace spillway::web
