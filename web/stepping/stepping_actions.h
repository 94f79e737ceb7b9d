#pragma once

#include "web/workspace/workspace.h"

/// What the keys and the buttons of a run do, beyond moving it.
namespace spillway::web {

/// Starts the test on the caret's line, or else the call in the bar.
void startAtCaret(Workspace& workspace);
/// Ends the run at the user's word, and gives the source the keys.
void closeRun(Workspace& workspace);
void toggleStride(Runner& run);
/// On the selected instruction or, if the run is on a line that has none, on that.
void toggleSelectedBreakpoint(Workspace& workspace);

// These need a session.

/// Escape gives the run the keys, and stops a move. A run that is finding its step again after an edit goes on, unless
/// it had the keys already.
void escapeToRun(Workspace& workspace);
/// Does nothing for a letter that is no key of the run's.
void applyRunLetter(Workspace& workspace, char32_t typed);

}  // namespace spillway::web
