#pragma once

#include <memory>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The frame map, highest address first: a bar in which every byte is equally tall, a ribbon from each stretch of it to
/// a row that says whose it is and why, and the sum that gives the frame's size.
class FrameFeature final : public Feature {
 public:
  using Feature::Feature;

  bool hasSomethingToSay() const override;
};

std::unique_ptr<View> viewOf(FrameFeature& feature);

}  // namespace spillway::web
