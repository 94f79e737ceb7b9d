#include "web/registers/registers_feature.h"

#include "web/workspace/workspace.h"

namespace spillway::web {

void RegistersFeature::follow(RunEvent event) {
  if (event == RunEvent::Started) workspace().panels().suggest("registers");
  if (event == RunEvent::Ended) workspace().panels().close("registers");
}

}  // namespace spillway::web
