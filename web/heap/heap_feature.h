#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The heap at the present step: the TLAB, the objects in the order of their addresses, and the roots that lead to
/// them.
class HeapFeature final : public Feature {
 public:
  using Feature::Feature;

  void follow(RunEvent event) override;
};

std::unique_ptr<View> viewOf(HeapFeature& feature);

}  // namespace spillway::web
