#pragma once

#include "web/workspace/workspace.h"

namespace spillway::web {

inline void finishWork(Workspace& workspace) {
  while (workspace.work().hasMore) continue;
}

}  // namespace spillway::web
