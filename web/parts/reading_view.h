#pragma once

#include <string>

#include <imgui_internal.h>

#include "web/run/readings.h"
#include "web/run/runner.h"
#include "web/ui/layout.h"

/// The look that registers, the stack's cells and variables share.
namespace spillway::web {

/// The name and the role from the left of `area`, and the value at its right. `landmark=VALUE` marks it for scripts.
void drawReading(const Reading& reading, const ImRect& area, ImU32 roleInk, const std::string& landmark);

/// For a reading under the pointer: a tooltip that offers "Who wrote this?". Returns whether it was clicked.
bool offerWriter(const ImRect& area, std::string_view heading, std::string_view detail);

/// In a panel's header.
void drawHexButton(Runner& run, Panel& panel, const std::string& name);

}  // namespace spillway::web
