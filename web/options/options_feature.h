#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// A menu for each option. They hold no state: they show what the text says, and edit its `options` line.
class OptionsFeature final : public Feature {
 public:
  using Feature::Feature;
};

std::unique_ptr<View> viewOf(OptionsFeature& feature);

}  // namespace spillway::web
