#pragma once

#include "web/model/workspace.h"
#include "web/panels/compare_panel.h"
#include "web/panels/encoding_panel.h"
#include "web/panels/graph_panel.h"
#include "web/panels/heap_panel.h"
#include "web/panels/intervals_panel.h"
#include "web/panels/levels_panel.h"
#include "web/panels/passes_panel.h"
#include "web/panels/registers_panel.h"
#include "web/panels/safepoint_panel.h"

namespace spillway::web {

/// The card under the listing, with a tab for each closer look at the code or the run.
class Details {
 public:
  void draw(Workspace& workspace, const ImRect& area);

 private:
  EncodingPanel encoding_;
  IntervalsPanel intervals_;
  GraphPanel graph_;
  RegistersPanel registers_;
  SafepointPanel safepoint_;
  HeapPanel heap_;
  PassesPanel passes_;
  LevelsPanel levels_;
  ComparePanel compare_;
};

}  // namespace spillway::web
