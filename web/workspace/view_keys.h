#pragma once

#include "core/share/link.h"
#include "web/workspace/workspace.h"

/// What a link keeps besides the source. docs/reference/formats.md lists the keys.
namespace spillway::web {

/// Only what differs from a page that has just opened the text.
ViewKeys viewKeysOf(const Workspace& workspace);

/// Those, and a digest of the code, by which another version can tell that it shows something else.
ViewKeys linkKeysOf(const Workspace& workspace);

/// A link may come from anywhere, so a value that makes no sense is ignored.
void restoreView(Workspace& workspace, const Link& link);

}  // namespace spillway::web
