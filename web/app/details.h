#pragma once

#include "web/compare/compare_panel.h"
#include "web/encoding/encoding_panel.h"
#include "web/graph/graph_panel.h"
#include "web/heap/heap_panel.h"
#include "web/intervals/intervals_panel.h"
#include "web/levels/levels_panel.h"
#include "web/passes/passes_panel.h"
#include "web/registers/registers_panel.h"
#include "web/safepoint/safepoint_panel.h"
#include "web/workspace/workspace.h"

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
