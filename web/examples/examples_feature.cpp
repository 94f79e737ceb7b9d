#include "web/examples/examples_feature.h"

#include <algorithm>

#include <fmt/format.h>

#include "web/sheet/sheet.h"
#include "web/workspace/embedded.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

ExamplesFeature::ExamplesFeature(Workspace& workspace) : Feature(workspace) {
  for (const auto& [name, contents] : exampleFiles()) examples_.push_back(Example::from(name, contents));
}

void ExamplesFeature::describe(Sheet& sheet) {
  const auto menu = sheet.menu({"examples", "Examples"});
  if (!menu) return;
  for (const auto& [name, title, summary, source] : examples_) {
    const bool isOpen = source == workspace().document().editor().text();
    if (sheet.item({fmt::format("example:{}", name), std::string(title), std::string(summary)}, isOpen))
      workspace().open(source);
  }
}

bool ExamplesFeature::supplies(std::string_view text) const {
  return std::any_of(examples_.begin(), examples_.end(), [text](const Example& each) { return each.source == text; });
}

}  // namespace spillway::web
