#pragma once

#include <imgui_internal.h>

#include "web/safepoint/shown_safepoint.h"
#include "web/ui/flow.h"

namespace spillway::web {

/// One frame or virtual object of a safepoint, as the next thing in a flow that is `width` wide. Returns its box.
ImRect paintStateCard(const render::StateTable& state, ShownSafepoint::Values values, Flow& flow, float width);

}  // namespace spillway::web
