#pragma once

#include <cstdint>
#include <string>

#include "web/parts/views.h"
#include "web/passes/pass_history.h"
#include "web/passes/passes_feature.h"

namespace spillway::web {

class PassesPanel final : public PanelView {
 public:
  explicit PassesPanel(PassesFeature& feature) : feature_(feature) {}

  void draw(Workspace& workspace, Panel& panel) override;

 private:
  void drawSteps(const inspect::FunctionReport& function, const ImRect& area, std::string& chosen);
  void drawDifference(const ImRect& area);

  PassesFeature& feature_;
  PassHistory history_;

  uint64_t seenRevision_ = 0;
  int framesToFollow_ = 0;
};

}  // namespace spillway::web
