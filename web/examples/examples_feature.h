#pragma once

#include <string_view>
#include <vector>

#include "web/examples/example.h"
#include "web/workspace/feature.h"

namespace spillway::web {

/// The programs that come with the page.
class ExamplesFeature final : public Feature {
 public:
  explicit ExamplesFeature(Workspace& workspace);

  void describe(Sheet& sheet) override;
  bool supplies(std::string_view text) const override;

 private:
  std::vector<Example> examples_;
};

}  // namespace spillway::web
