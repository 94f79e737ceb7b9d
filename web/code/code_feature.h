#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The listing: each instruction's line, offset, bytes by field, and text.
class CodeFeature final : public Feature {
 public:
  using Feature::Feature;
};

std::unique_ptr<View> viewOf(CodeFeature& feature);

}  // namespace spillway::web
