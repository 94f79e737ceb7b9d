#pragma once

#include <memory>
#include <string_view>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The compiler's messages, and then the tests. A click on either goes to its place in the source.
class ResultsFeature final : public Feature {
 public:
  using Feature::Feature;

  std::string_view title() const override;
  void textEdited() override;
  void follow(RunEvent event) override;

 private:
  bool coversVariables_ = false;
};

std::unique_ptr<View> viewOf(ResultsFeature& feature);

}  // namespace spillway::web
