#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The flags and the registers at the present step, each register with the variable that it holds. Vectors come first,
/// as lanes, and masks as bits.
class RegistersFeature final : public Feature {
 public:
  using Feature::Feature;

  void follow(RunEvent event) override;
};

std::unique_ptr<View> viewOf(RegistersFeature& feature);

}  // namespace spillway::web
