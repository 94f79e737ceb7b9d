#pragma once

#include <memory>
#include <optional>
#include <string>

#include "web/workspace/feature.h"

namespace spillway::web {

/// What `spillway trace` shows of a run: its frames, the innermost first, and each variable's value and places.
class VariablesFeature final : public Feature {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;
  bool hasSomethingToSay() const override;
  void textOpened(From) override { textEdited(); }
  void textEdited() override;
  void follow(RunEvent event) override;

  /// Nothing if the run is paused, and has frames.
  std::string whyEmpty() const;
  /// The list covers the Output tab, so it has the last line of that at hand. None if the program cannot print.
  std::optional<std::string> lastPrinted() const;
  void select(size_t depth, VariableId variable);

 private:
  bool mayPrint_ = false;
};

std::unique_ptr<View> viewOf(VariablesFeature& feature);

}  // namespace spillway::web
