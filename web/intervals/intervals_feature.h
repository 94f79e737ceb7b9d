#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The register allocator's work: a bar for each value beside the instructions, the pressure, and why each spill was
/// made.
class IntervalsFeature final : public Feature {
 public:
  using Feature::Feature;
};

std::unique_ptr<View> viewOf(IntervalsFeature& feature);

}  // namespace spillway::web
