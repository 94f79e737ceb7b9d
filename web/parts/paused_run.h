#pragma once

#include <string_view>

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// The run whose present step a panel may show. If there is none, the panel says why: with `invitation`, or that the
/// run is on its way to another step.
const DebugSession* pausedRunFor(const Panel& panel, const Workspace& workspace, std::string_view invitation = {});

}  // namespace spillway::web
