#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The counters at the present step, as bars. Each leads to the instructions that raise it, and to the steps that do.
class CountersFeature final : public Feature {
 public:
  using Feature::Feature;

  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;
};

std::unique_ptr<View> viewOf(CountersFeature& feature);

}  // namespace spillway::web
