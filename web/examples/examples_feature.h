#pragma once

#include <vector>

#include "web/examples/example.h"
#include "web/workspace/feature.h"
#include "web/workspace/roles.h"

namespace spillway::web {

/// The programs that come with the page.
class ExamplesFeature final : public Feature, public Exemplar {
 public:
  using Feature::Feature;

  void describe(Sheet& sheet) override;
  bool supplies(const Sources& sources) const override;
  bool swapExampleFor(Language language) override;

 private:
  std::vector<Example> examples_ = Example::all();
};

}  // namespace spillway::web
