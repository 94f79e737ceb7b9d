#pragma once

#include "web/workspace/feature.h"

namespace spillway::web {

/// The theme and the text size, which the host keeps and applies, and the ways to the host's other pages.
class SettingsFeature final : public Feature {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;
};

}  // namespace spillway::web
