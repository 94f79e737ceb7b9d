#include "web/heap/heap_feature.h"

#include "web/workspace/workspace.h"

namespace spillway::web {

void HeapFeature::follow(RunEvent event) {
  if (event == RunEvent::Ended) workspace().panels().close("heap");
}

}  // namespace spillway::web
