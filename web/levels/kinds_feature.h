#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The 33 machine kinds. Those of the function in view are marked.
class KindsFeature final : public Feature {
 public:
  using Feature::Feature;
};

std::unique_ptr<View> viewOf(KindsFeature& feature);

}  // namespace spillway::web
