#pragma once

#include <imgui_internal.h>

#include "web/source/completer.h"

namespace spillway::web {

/// Returns whether the keys of this frame were the list's.
bool takeCompletionKeys(Completer& completer, Document& document);

/// Under the caret, or over it where there is more room. A click takes a choice.
void drawCompletions(Completer& completer, Editor& editor, const ImRect& caret);

}  // namespace spillway::web
