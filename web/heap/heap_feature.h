#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The heap at the present step: the TLAB, the objects in the order of their addresses, and the roots that lead to
/// them.
class HeapFeature final : public Feature {
 public:
  static constexpr std::string_view kNoObjects = "There are no objects at this step.";

  using Feature::Feature;

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override;
  void follow(RunEvent event) override;

  /// Nothing if the run is paused, and has a heap. Only then may the others be asked.
  std::string_view whyEmpty() const;
  /// "2 collections so far".
  std::string collectionsText() const;
};

std::unique_ptr<View> viewOf(HeapFeature& feature);

}  // namespace spillway::web
