#pragma once

#include <string>

#include <imgui_internal.h>

#include "web/run/readings.h"
#include "web/workspace/workspace.h"

/// The look that registers, the stack's cells and variables share.
namespace spillway::web {

/// The name and the role from the left of `area`, and the value at its right. `landmark=VALUE` marks it for scripts.
void drawReading(const Reading& reading, const ImRect& area, ImU32 roleInk, const std::string& landmark);

/// For a reading under the pointer: a tooltip that offers "Who wrote this?". Returns whether it was clicked.
bool offerWriter(const ImRect& area, std::string_view heading, std::string_view detail);

/// Switches all of a run's values between their own types and hexadecimal, in ImGui's flow.
void drawHexButton(Workspace& workspace, const std::string& name);
float hexButtonWidth(const Workspace& workspace);

}  // namespace spillway::web
