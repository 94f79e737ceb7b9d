#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// What `spillway trace` shows of a run: its frames, the innermost first, and each variable's value and places.
class VariablesFeature final : public Feature {
 public:
  using Feature::Feature;

  void follow(RunEvent event) override;
};

std::unique_ptr<View> viewOf(VariablesFeature& feature);

}  // namespace spillway::web
