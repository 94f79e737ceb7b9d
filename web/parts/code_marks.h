#pragma once

#include <cstdint>

#include "web/ui/layout.h"
#include "web/workspace/workspace.h"

/// The look and the behaviour that rows of code share, in whichever panel.
namespace spillway::web {

/// The stripe that has a source line's colour, at `x`, and the line's number before it. Line 0 has neither.
void drawLineTag(Line line, const ImRect& row, float x, bool isLit = false);
void drawLineNumber(Line line, const ImRect& row, float x, bool isLit);
void drawLineStripe(Line line, const ImRect& row, float x);

/// The run, if it is at this instruction.
const DebugSession* runAt(const Workspace& workspace, InstructionRef instruction);

/// Tints a row of a difference, and puts its sign at `x`.
void markChange(const ImRect& row, float x, bool isAdded);

/// Has `box` stand for a subject, to point at and to select. Returns whether it is pointed at.
bool standFor(const Subject& subject, const ImRect& box, const ScrollArea& scroll, Workspace& workspace);

}  // namespace spillway::web
