#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "web/levels/levels.h"
#include "web/workspace/function_feature.h"

namespace spillway::web {

/// The function in view, compiled for v2, v3 and v4. Levels go by their numbers in Levels::kNames.
class LevelsFeature final : public FunctionFeature {
 public:
  using FunctionFeature::FunctionFeature;

  void describe(Sheet& sheet) override;
  std::string whyEmpty() const;
  bool hasSomethingToSay() const override;

  // These need a function.
  const Levels::Level& level(size_t number);
  bool isChosen(size_t number) const;
  /// It is disabled for a level that refuses the text, which would leave no code to show.
  Command commandToChoose(size_t number);
  void choose(size_t number);

 private:
  void describeLevel(Sheet& sheet, size_t number);

  Levels levels_;
};

std::unique_ptr<View> viewOf(LevelsFeature& feature);

}  // namespace spillway::web
