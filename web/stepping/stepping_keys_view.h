#pragma once

#include <array>
#include <string_view>

#include "web/workspace/workspace.h"

namespace spillway::web {

/// A way to move through a run. The letters are GDB's, and with Shift they go backwards. Function keys are left to the
/// browser, which has a use for nearly all of them.
struct MoveControl {
  Move move;
  char letter;
  std::string_view label;
  std::string_view forwards;
  std::string_view backwards;  // in both, {} is the stride
};

constexpr std::array<MoveControl, 4> kMoveControls = {{
    {Move::Step, 's', "Step", "Run one {}", "Undo one {}"},
    {Move::Over, 'n', "Over", "Run one {}, or a whole call", "Undo one {}, or a whole call"},
    {Move::Out, 'f', "Out", "Run until this call has returned", "Go back to the call that led here"},
    {Move::Run, 'c', "Run", "Run to the next breakpoint, or the end", "Go back to the last breakpoint, or the start"},
}};

constexpr std::string_view unitOf(Stride stride) { return stride == Stride::Line ? "line" : "instruction"; }
void toggleStride(Workspace& workspace);

/// Ends the run at the user's word, and gives the source the keys.
void closeRun(Workspace& workspace);

/// Each returns whether it used up the keys of this frame. The second is for when the listing has them.
bool takeStartKey(Workspace& workspace);
bool takeSteppingKeys(Workspace& workspace);

}  // namespace spillway::web
