#pragma once

#include <cstddef>
#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// What the run has printed up to the present step.
class OutputFeature final : public Feature {
 public:
  using Feature::Feature;

  void follow(RunEvent event) override;

 private:
  size_t seenSize_ = 0;
};

std::unique_ptr<View> viewOf(OutputFeature& feature);

}  // namespace spillway::web
