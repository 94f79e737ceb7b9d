#pragma once

#include "core/driver/link.h"
#include "web/model/workspace.h"

/// What a link keeps besides the source. docs/playground.md lists the keys.
namespace spillway::web {

using ViewKeys = decltype(Link::view);

/// Only what differs from a page that has just opened the text.
ViewKeys viewKeysOf(const Workspace& workspace);

/// A link may come from anywhere, so a value that makes no sense is ignored.
void restoreView(Workspace& workspace, const Link& link);

}  // namespace spillway::web
