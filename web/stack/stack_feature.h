#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "web/stack/stack_rows.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// What the frame panel becomes during a run: every active frame, highest address first, with what is in it now.
class StackFeature final : public Feature {
 public:
  using Feature::Feature;

  bool hasSomethingToSay() const override;

  /// Of the paused run, which there must be. They are good until it moves.
  const StackRows& rows();

 private:
  std::optional<StackRows> rows_;
  uint64_t revision_ = 0;  // of the run, when they were made
};

std::unique_ptr<View> viewOf(StackFeature& feature);

}  // namespace spillway::web
