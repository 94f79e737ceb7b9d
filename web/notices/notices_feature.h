#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The workspace's notice, or else the warning that the text is not being stored.
class NoticesFeature final : public Feature {
 public:
  using Feature::Feature;
};

std::unique_ptr<View> viewOf(NoticesFeature& feature);

}  // namespace spillway::web
