#pragma once

#include "web/workspace/host.h"

namespace spillway::web {

/// The theme and the text size, which the host keeps and applies, and the ways to the host's other pages.
void drawViewMenu(Host& host);
float viewMenuWidth();

}  // namespace spillway::web
