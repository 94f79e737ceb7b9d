#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "web/workspace/feature.h"

namespace spillway::web {

/// What the run has printed up to the present step.
class OutputFeature final : public Feature {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override;
  void textOpened(From) override { textEdited(); }
  void textEdited() override;
  void follow(RunEvent event) override;

  /// Nothing if the run is paused, and has printed something. Only then may the others be asked.
  std::string_view whyEmpty() const;
  /// The last of them, if there are very many.
  std::vector<std::string_view> lines() const;
  /// How much of the output those are.
  std::string extent() const;

 private:
  bool mayPrint_ = false;
  size_t seenSize_ = 0;
};

std::unique_ptr<View> viewOf(OutputFeature& feature);

}  // namespace spillway::web
