#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The editor, with syntax colours, error marks, and each line's tie to its instructions.
class SourceFeature final : public Feature {
 public:
  using Feature::Feature;
};

std::unique_ptr<View> viewOf(SourceFeature& feature);

}  // namespace spillway::web
