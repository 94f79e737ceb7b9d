#pragma once

#include "core/share/link.h"
#include "web/workspace/workspace.h"

/// The link keys of what is selected: `caret` and `anchor`, or one of `select`, `slot` and `variable`; and `func`.
/// The document must have code.
namespace spillway::web {

void writeSelectionKeys(ViewKeys& keys, const Workspace& workspace);
void readSelectionKeys(const Link& link, Workspace& workspace);

}  // namespace spillway::web
