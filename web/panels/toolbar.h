#pragma once

#include <span>

#include "web/model/example.h"
#include "web/model/workspace.h"
#include "web/panels/cpu_button.h"
#include "web/panels/share_button.h"

namespace spillway::web {

/// The bar along the top. Returns the y below it, since in a narrow window it takes several rows.
float drawToolbar(Workspace& workspace, std::span<const Example> examples, CpuButton& cpu, ShareButton& share);

}  // namespace spillway::web
