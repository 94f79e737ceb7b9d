#include "web/safepoint/safepoint_feature.h"

#include "web/workspace/workspace.h"

namespace spillway::web {

// The interpreter does not use the registers, so they make way for what has become of them.
void SafepointFeature::follow(RunEvent event) {
  const bool hasDeoptimised = event == RunEvent::Arrived && workspace().run().session()->justLeft();
  if (hasDeoptimised && workspace().panels().isOpen("registers")) workspace().panels().open("safepoint");
}

}  // namespace spillway::web
