#include "web/variables/variables_feature.h"

#include "web/workspace/workspace.h"

namespace spillway::web {

void VariablesFeature::follow(RunEvent event) {
  if (event == RunEvent::Started) workspace().panels().suggest("variables");
}

}  // namespace spillway::web
