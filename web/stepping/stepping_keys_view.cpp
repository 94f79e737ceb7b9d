#include "web/stepping/stepping_keys_view.h"

#include <imgui.h>

#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// The test on the caret's line, or else the call in the timeline's field.
std::string callAtCaret(const Workspace& workspace) {
  const Document& document = workspace.document();
  if (!workspace.keys().areAtSource() || !document.isListingCurrent()) return workspace.run().call();
  for (const claims::Test& test : document.compilation()->claims().tests) {
    if (test.line == document.editor().caretLine() + 1) return describe(*document.compilation(), test.call);
  }
  return workspace.run().call();
}

// The interpreter may be on a line that has no instruction to select.
void toggleSelectedBreakpoint(Workspace& workspace, bool isForLine) {
  const InstructionRef instruction = workspace.attention().selectedInstruction();
  const uint32_t line = workspace.selectedLine();
  const std::optional<Subject>& selected = workspace.attention().selected();
  const bool hasNone =
      selected && selected->is == Subject::Is::Line && workspace.document().listing()[instruction].line != line;
  isForLine || hasNone ? workspace.run().toggleBreakpoint(line) : workspace.run().toggleBreakpoint(instruction);
}

void applyLetter(Workspace& workspace, ImWchar typed) {
  const bool isCapital = 'A' <= typed && typed <= 'Z';
  const ImWchar letter = isCapital ? typed - 'A' + 'a' : typed;
  for (const MoveControl& control : kMoveControls) {
    if (letter != static_cast<ImWchar>(control.letter)) continue;
    workspace.run().move(control.move, isCapital ? Direction::Backwards : Direction::Forwards);
  }
  if (letter == 'b') toggleSelectedBreakpoint(workspace, isCapital);
  if (letter == 'h') workspace.run().showHexadecimal(!workspace.run().showsHexadecimal());
  if (letter == 'l') toggleStride(workspace);
  if (letter == 'q') closeRun(workspace);
}

}  // namespace

void toggleStride(Workspace& workspace) {
  workspace.run().setStride(workspace.run().stride() == Stride::Line ? Stride::Instruction : Stride::Line);
}

void closeRun(Workspace& workspace) {
  workspace.run().end();
  workspace.keys().giveTo(KeyHolder::Source);
}

bool takeStartKey(Workspace& workspace) {
  if (!isShortcutPressed(ImGuiKey_Enter)) return false;
  workspace.catchUp();
  workspace.run().start(callAtCaret(workspace));
  return true;
}

bool takeSteppingKeys(Workspace& workspace) {
  if (!workspace.run().session()) return false;
  if (ImGui::IsKeyPressed(ImGuiKey_RightArrow)) workspace.run().move(Move::Step, Direction::Forwards);
  if (ImGui::IsKeyPressed(ImGuiKey_LeftArrow)) workspace.run().move(Move::Step, Direction::Backwards);
  const ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  for (const ImWchar letter : typed) {
    if (workspace.run().session()) applyLetter(workspace, letter);
  }
  return !typed.empty();
}

}  // namespace spillway::web
