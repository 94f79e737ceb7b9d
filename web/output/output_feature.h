#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "web/workspace/feature.h"

namespace spillway::web {

/// What the run has printed up to the present step, and what it is given to read.
class OutputFeature final : public Feature {
 public:
  static constexpr std::string_view kErrorsHeading = "On standard error:";

  using Feature::Feature;

  void describe(Sheet& sheet) override;
  /// The field "input", for a program that reads.
  void describeInput(Sheet& sheet);
  bool hasSomethingToSay() const override;
  void textOpened(From) override { textEdited(); }
  void textEdited() override;
  void follow(RunEvent event) override;

  /// Nothing if the run is paused, and has printed something. Only then may the others be asked.
  std::string_view whyEmpty() const;
  /// The last of them, if there are very many.
  std::vector<std::string_view> lines() const;
  /// Likewise, of standard error.
  std::vector<std::string_view> errorLines() const;
  /// How much of the output those are.
  std::string extent() const;

 private:
  bool mayPrint_ = false;
  bool mayRead_ = false;
  size_t seenSize_ = 0;
};

std::unique_ptr<View> viewOf(OutputFeature& feature);

}  // namespace spillway::web
