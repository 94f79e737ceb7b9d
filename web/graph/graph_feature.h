#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The control flow graph of the machine code of the function in view.
class GraphFeature final : public Feature {
 public:
  using Feature::Feature;
};

std::unique_ptr<View> viewOf(GraphFeature& feature);

}  // namespace spillway::web
