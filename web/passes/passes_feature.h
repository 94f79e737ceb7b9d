#pragma once

#include <memory>
#include <string>

#include "web/workspace/feature.h"

namespace spillway::web {

/// The optimiser's passes over the function in view: their sizes, what each did to the IR, and their decisions.
class PassesFeature final : public Feature {
 public:
  using Feature::Feature;

  /// The name of the pass that is shown, or nothing.
  std::string& chosen() { return chosen_; }

  void writeKeys(ViewKeys& keys) const override;
  void readKeys(const Link& link) override;

 private:
  std::string chosen_;
};

std::unique_ptr<View> viewOf(PassesFeature& feature);

}  // namespace spillway::web
