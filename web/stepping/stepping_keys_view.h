#pragma once

#include "web/workspace/workspace.h"

/// Each returns whether it used up the keys of this frame.
namespace spillway::web {

bool takeStartKey(Workspace& workspace);
/// For when the listing has the keys.
bool takeSteppingKeys(Workspace& workspace);

}  // namespace spillway::web
