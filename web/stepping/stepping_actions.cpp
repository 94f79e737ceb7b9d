#include "web/stepping/stepping_actions.h"

#include <optional>
#include <string>

#include "core/engines/call_text.h"
#include "web/stepping/moves.h"

namespace spillway::web {
namespace {

std::string callAtCaret(const Workspace& workspace) {
  const Document& document = workspace.document();
  if (!workspace.keys().areAtSource() || !document.isListingCurrent()) return workspace.run().call();
  for (const claims::Test& test : document.compilation()->claims().tests) {
    if (test.line == document.caretLine()) return callTextOf(*document.compilation(), test.call);
  }
  return workspace.run().call();
}

}  // namespace

void startAtCaret(Workspace& workspace) {
  workspace.catchUp();
  workspace.run().start(callAtCaret(workspace));
}

void closeRun(Workspace& workspace) {
  workspace.run().end();
  workspace.keys().giveTo(KeyHolder::Source);
}

void toggleStride(Runner& run) { run.setStride(run.stride() == Stride::Line ? Stride::Instruction : Stride::Line); }

void toggleSelectedBreakpoint(Workspace& workspace) {
  const InstructionRef instruction = workspace.attention().selectedInstruction();
  const Line line = workspace.selectedLine();
  const std::optional<Subject>& selected = workspace.attention().selected();
  const bool isLine = selected && selected->is == Subject::Is::Line;
  if (isLine && workspace.document().listing()[instruction].line != line) {
    workspace.run().toggleBreakpoint(line);
  } else {
    workspace.run().toggleBreakpoint(instruction);
  }
}

void escapeToRun(Workspace& workspace) {
  Runner& run = workspace.run();
  const bool hadKeys = workspace.keys().areWith(KeyHolder::Listing);
  run.setCall(run.runningCall());
  DebugSession& session = run.steer();
  if (hadKeys || !session.isSeeking()) session.stop();
}

void applyRunLetter(Workspace& workspace, char32_t typed) {
  Runner& run = workspace.run();
  const bool isShifted = 'A' <= typed && typed <= 'Z';
  const char32_t letter = 'a' <= typed && typed <= 'z' ? typed - 'a' + 'A' : typed;
  for (const MoveControl& control : kMoveControls) {
    if (letter == static_cast<char32_t>(control.letter))
      run.move(control.move, isShifted ? Direction::Backwards : Direction::Forwards);
  }
  if (typed == 'b') toggleSelectedBreakpoint(workspace);
  if (typed == 'B') run.toggleBreakpoint(workspace.selectedLine());
  if (letter == 'H') run.showHexadecimal(!run.showsHexadecimal());
  if (letter == 'L') toggleStride(run);
  if (letter == 'Q') closeRun(workspace);
}

}  // namespace spillway::web
