#pragma once

#include <cstdint>
#include <string>

#include "web/passes/pass_history.h"
#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The optimiser's passes over the function in view: their sizes, what each did to the IR, and their decisions.
class PassesPanel {
 public:
  void draw(Workspace& workspace, const Panel& panel);

 private:
  void drawSteps(const inspect::FunctionReport& function, const ImRect& area, std::string& chosen);
  void drawDifference(const ImRect& area);

  PassHistory history_;

  uint64_t seenRevision_ = 0;
  int framesToFollow_ = 0;
};

}  // namespace spillway::web
