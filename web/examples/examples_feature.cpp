#include "web/examples/examples_feature.h"

#include <algorithm>

#include <fmt/format.h>

#include "web/sheet/sheet.h"
#include "web/workspace/workspace.h"

namespace spillway::web {
namespace {

bool isInOurLanguage(const Sources& sources) {
  return std::all_of(sources.begin(), sources.end(),
                     [](const SourceFile& file) { return file.language == Language::Sir; });
}

}  // namespace

void ExamplesFeature::describe(Sheet& sheet) {
  const auto menu = sheet.menu({"examples", "Examples"});
  if (!menu) return;
  const Sources present = workspace().document().sources();
  for (const bool isOurs : {true, false}) {
    if (!isOurs) sheet.subheading("In other languages");
    for (const auto& [name, title, summary, sources] : examples_) {
      if (isInOurLanguage(sources) != isOurs) continue;
      if (sheet.item({fmt::format("example:{}", name), std::string(title), std::string(summary)}, sources == present))
        workspace().open(sources);
    }
  }
}

bool ExamplesFeature::supplies(const Sources& sources) const {
  return std::any_of(examples_.begin(), examples_.end(), [&](const Example& each) { return each.sources == sources; });
}

bool ExamplesFeature::swapExampleFor(Language language) {
  const auto isInIt = [language](const Example& each) {
    return each.sources.size() == 1 && each.language() == language;
  };
  const auto found = std::find_if(examples_.begin(), examples_.end(), isInIt);
  if (found == examples_.end() || !supplies(workspace().document().sources())) return false;
  workspace().open(found->sources);
  return true;
}

}  // namespace spillway::web
