#include "web/results/results_feature.h"

#include <utility>

#include "web/workspace/workspace.h"

namespace spillway::web {

std::string_view ResultsFeature::title() const { return workspace().document().hasErrors() ? "Errors" : ""; }

// Errors come before all else in the card, and cover a run's variables only until they are mended.
void ResultsFeature::textEdited() {
  Panels& panels = workspace().panels();
  if (workspace().document().hasErrors()) {
    coversVariables_ |= panels.isOpen("variables");
    panels.open("tests");
  } else if (std::exchange(coversVariables_, false) && workspace().run().isUnderWay()) {
    panels.open("variables");
  }
}

void ResultsFeature::follow(RunEvent event) {
  if (event == RunEvent::Ended) workspace().panels().open("tests");
}

}  // namespace spillway::web
