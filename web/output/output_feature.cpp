#include "web/output/output_feature.h"

#include <utility>

#include "web/workspace/workspace.h"

namespace spillway::web {

void OutputFeature::follow(RunEvent event) {
  if (event == RunEvent::Started) seenSize_ = 0;
  if (event != RunEvent::Arrived) return;
  const size_t size = workspace().run().session()->now().output().size();
  if (std::exchange(seenSize_, size) != size) workspace().panels().suggest("output");
}

}  // namespace spillway::web
