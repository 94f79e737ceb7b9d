#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The selected safepoint: its reference map, and its chain of frames. In a run they have their values, on either side
/// of a deoptimisation.
class SafepointFeature final : public Feature {
 public:
  using Feature::Feature;

  void follow(RunEvent event) override;
};

std::unique_ptr<View> viewOf(SafepointFeature& feature);

}  // namespace spillway::web
