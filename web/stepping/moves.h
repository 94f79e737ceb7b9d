#pragma once

#include <array>
#include <string>
#include <string_view>

#include "web/run/runner.h"
#include "web/sheet/part.h"

namespace spillway::web {

/// A way to move through a run. The letters are GDB's, and with Shift they go backwards. Function keys are left to the
/// browser, which has a use for nearly all of them.
struct MoveControl {
  struct Words {
    std::string_view label;
    std::string_view hint;  // {} is the stride
  };

  Move move;
  char letter;
  std::string_view face;  // of its button
  Words forwards;
  Words backwards;
};

// clang-format off
constexpr std::array<MoveControl, 4> kMoveControls = {{
    {Move::Step, 'S', "Step", {"Step", "Run one {}"},
                              {"Step back", "Undo one {}"}},
    {Move::Over, 'N', "Over", {"Step over", "Run one {}, or a whole call"},
                              {"Step back over", "Undo one {}, or a whole call"}},
    {Move::Out,  'F', "Out",  {"Step out", "Run until this call has returned"},
                              {"Step back out", "Go back to the call that led here"}},
    {Move::Run,  'C', "Run",  {"Run", "Run to the next breakpoint, or the end"},
                              {"Run back", "Go back to the last breakpoint, or the start"}},
}};
// clang-format on

/// "forwards:Step".
std::string idOf(const MoveControl& control, Direction direction);
Command commandFor(const MoveControl& control, Direction direction, const Runner& run);

constexpr std::string_view unitOf(Stride stride) { return stride == Stride::Line ? "line" : "instruction"; }

}  // namespace spillway::web
