#include "web/stepping/stepping_keys_view.h"

#include <imgui.h>

#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

// The test on the caret's line, or else the call in the timeline's field.
std::string callAtCaret(const Workspace& workspace) {
  const Document& document = workspace.document;
  if (!isAtSource(workspace.keyboard) || !document.isListingCurrent()) return workspace.callText;
  for (const claims::Test& test : document.compilation()->claims().tests) {
    if (test.line == document.editor().caretLine() + 1) return describe(*document.compilation(), test.call);
  }
  return workspace.callText;
}

// The interpreter may be on a line that has no instruction to select.
void toggleSelectedBreakpoint(Workspace& workspace, bool isForLine) {
  const InstructionRef instruction = workspace.attention.selectedInstruction();
  const uint32_t line = workspace.selectedLine();
  const std::optional<Subject>& selected = workspace.attention.selected();
  const bool hasNone =
      selected && selected->is == Subject::Is::Line && workspace.document.listing()[instruction].line != line;
  isForLine || hasNone ? workspace.toggleBreakpoint(line) : workspace.toggleBreakpoint(instruction);
}

void applyLetter(Workspace& workspace, ImWchar typed) {
  const bool isCapital = 'A' <= typed && typed <= 'Z';
  const ImWchar letter = isCapital ? typed - 'A' + 'a' : typed;
  for (const MoveControl& control : kMoveControls) {
    if (letter != static_cast<ImWchar>(control.letter)) continue;
    workspace.move(control.move, isCapital ? Direction::Backwards : Direction::Forwards);
  }
  if (letter == 'b') toggleSelectedBreakpoint(workspace, isCapital);
  if (letter == 'h') workspace.showsHexadecimal = !workspace.showsHexadecimal;
  if (letter == 'l') toggleStride(workspace);
  if (letter == 'q') closeRun(workspace);
}

}  // namespace

void toggleStride(Workspace& workspace) {
  workspace.stride = workspace.stride == Stride::Line ? Stride::Instruction : Stride::Line;
}

void closeRun(Workspace& workspace) {
  workspace.endRun();
  workspace.keyboard = KeyHolder::Source;
}

bool takeStartKey(Workspace& workspace) {
  if (!isShortcutPressed(ImGuiKey_Enter)) return false;
  workspace.catchUp();
  workspace.startRun(callAtCaret(workspace));
  return true;
}

bool takeSteppingKeys(Workspace& workspace) {
  if (!workspace.session()) return false;
  if (ImGui::IsKeyPressed(ImGuiKey_RightArrow)) workspace.move(Move::Step, Direction::Forwards);
  if (ImGui::IsKeyPressed(ImGuiKey_LeftArrow)) workspace.move(Move::Step, Direction::Backwards);
  const ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  for (const ImWchar letter : typed) {
    if (workspace.session()) applyLetter(workspace, letter);
  }
  return !typed.empty();
}

}  // namespace spillway::web
