#include "web/examples/examples_feature.h"

#include <algorithm>

#include "web/workspace/embedded.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

ExamplesFeature::ExamplesFeature(Workspace& workspace) : Feature(workspace) {
  for (const auto& [name, contents] : exampleFiles()) examples_.push_back(Example::from(name, contents));
}

bool ExamplesFeature::supplies(std::string_view text) const {
  return std::any_of(examples_.begin(), examples_.end(), [text](const Example& each) { return each.source == text; });
}

}  // namespace spillway::web
