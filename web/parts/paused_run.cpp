#include "web/parts/paused_run.h"

namespace spillway::web {

const DebugSession* pausedRunFor(const Panel& panel, const Workspace& workspace, std::string_view invitation) {
  if (!workspace.pausedRun()) panel.explainEmptiness(workspace.session() ? "Running…" : invitation);
  return workspace.pausedRun();
}

}  // namespace spillway::web
