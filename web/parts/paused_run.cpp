#include "web/parts/paused_run.h"

namespace spillway::web {

const DebugSession* pausedRunFor(const Panel& panel, const Workspace& workspace, std::string_view invitation) {
  if (!workspace.run().paused()) panel.explainEmptiness(workspace.run().session() ? "Running…" : invitation);
  return workspace.run().paused();
}

}  // namespace spillway::web
