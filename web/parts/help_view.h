#pragma once

#include <imgui_internal.h>

#include "web/reference/help.h"

namespace spillway::web {

/// Whether the pointer has rested on a word for long enough to want help, rather than be passing over it.
bool isRestedOn(const ImRect& word);

void showHelp(const Help& help, const ImRect& word);

}  // namespace spillway::web
