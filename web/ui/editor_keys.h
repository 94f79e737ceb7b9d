#pragma once

#include <cstddef>

#include "web/editor/editor.h"

namespace spillway::web {

/// Gives this frame's keys and text to the editor, by the conventions of the user's system. Returns whether they
/// changed the text or the selection.
bool applyEditorKeys(Editor& editor, ptrdiff_t linesPerPage);

}  // namespace spillway::web
