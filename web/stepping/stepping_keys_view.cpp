#include "web/stepping/stepping_keys_view.h"

#include <imgui.h>

#include "web/stepping/stepping_actions.h"
#include "web/ui/widgets.h"

namespace spillway::web {

bool takeStartKey(Workspace& workspace) {
  if (!isShortcutPressed(ImGuiKey_Enter)) return false;
  startAtCaret(workspace);
  return true;
}

bool takeSteppingKeys(Workspace& workspace) {
  Runner& run = workspace.run();
  if (!run.session()) return false;
  if (ImGui::IsKeyPressed(ImGuiKey_RightArrow)) run.move(Move::Step, Direction::Forwards);
  if (ImGui::IsKeyPressed(ImGuiKey_LeftArrow)) run.move(Move::Step, Direction::Backwards);
  const ImVector<ImWchar>& typed = ImGui::GetIO().InputQueueCharacters;
  for (const ImWchar letter : typed) {
    if (run.session()) applyRunLetter(workspace, letter);
  }
  return !typed.empty();
}

}  // namespace spillway::web
