#pragma once

#include "web/workspace/workspace.h"

/// Which field has the keys. There is one rule:
///
///     What is typed or pasted goes to the holder of `Keys`, and nowhere else. That changes only when the user points
///     at another holder, by a click or Tab, or gives a command that is about another, such as Find or Step.
///
/// So nothing that a field does with its text, whether it takes it or refuses it, can cost it the keys.
namespace spillway::web {

/// Carries out the commands among this frame's keys, and delivers the rest to their holder, unless a menu is open or
/// Tab has led to a button.
void routeKeys(Workspace& workspace);

/// Whether this frame's keys write or find text, so that their holder should be in view.
bool areKeysForText();

/// After the frame is drawn. A field that is out of sight leaves the keys to the listing, where they can do no harm.
void settleKeys(Workspace& workspace);

}  // namespace spillway::web
