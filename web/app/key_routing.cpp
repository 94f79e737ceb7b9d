#include "web/app/key_routing.h"

#include <string_view>

#include <imgui_internal.h>

#include "web/sharing/sharing.h"
#include "web/source/find_view.h"
#include "web/stepping/stepping_actions.h"
#include "web/stepping/stepping_keys_view.h"
#include "web/ui/focus.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

bool isMenuOpen() { return ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup); }
bool isTextEntered() { return !ImGui::GetIO().InputQueueCharacters.empty() || isShortcutPressed(ImGuiKey_V); }
bool isUndoPressed() { return isShortcutPressed(ImGuiKey_Z) || isShortcutPressed(ImGuiKey_Y); }
bool isSearchPressed() { return FindBar::isAskedFor() || ImGui::IsKeyPressed(ImGuiKey_F8); }

// A link is a command to open it, wherever it could not be meant as text.
bool takePastedLink(Workspace& workspace) {
  if (!isShortcutPressed(ImGuiKey_V)) return false;
  const bool takesNoText = isMenuOpen() || workspace.keys().areWith(KeyHolder::Listing);
  if (!takesNoText && !workspace.keys().areWith(KeyHolder::Source)) return false;
  const Editor& editor = workspace.document().editor();
  const std::string_view before = takesNoText ? "" : editor.buffer().slice(editor.lineBeforeSelection());
  if (!opensAsLink(ImGui::GetClipboardText(), before, workspace.document().language())) return false;
  if (isMenuOpen()) ImGui::ClosePopupToLevel(0, true);
  workspace.openLink(ImGui::GetClipboardText());
  return true;
}

// The find bar closes itself.
bool takeEscape(Workspace& workspace) {
  if (!ImGui::IsKeyPressed(ImGuiKey_Escape) || workspace.keys().areWith(KeyHolder::Find)) return false;
  if (workspace.run().session()) {
    escapeToRun(workspace);
    return true;
  }
  if (workspace.keys().areWith(KeyHolder::Source) || workspace.keys().areWith(KeyHolder::Listing)) return false;
  workspace.goTo(workspace.document().editor().selection());
  return true;
}

// Returns whether the keys are used up.
bool takeListingKeys(Workspace& workspace) {
  if (ImGui::IsKeyPressed(ImGuiKey_Enter)) {
    workspace.goTo(workspace.document().editor().selection());
    return true;
  }
  if (takeSteppingKeys(workspace)) return true;
  if (!isTextEntered()) return false;
  workspace.notices().post(
      {Notice::Is::NotTyped, "The listing has the keys. To write in the source, click it or press Enter."});
  return true;
}

// Returns whether any are left for their holder.
bool takeCommands(Workspace& workspace) {
  if (takePastedLink(workspace) || isMenuOpen() || takeStartKey(workspace) || takeEscape(workspace)) return false;
  Keys& keys = workspace.keys();
  const bool isAboutSource = isSearchPressed() || (isUndoPressed() && keys.areWith(KeyHolder::Listing));
  if (isAboutSource && !keys.areAtSource()) keys.giveTo(KeyHolder::Source);
  // The run's letters work from a button too, and leave the ring on it.
  if (areKeysForText() && !keys.areWith(KeyHolder::Listing)) focus::release();
  if (keys.areWith(KeyHolder::Listing) && takeListingKeys(workspace)) return false;
  return !focus::isOnControl();
}

}  // namespace

bool areKeysForText() { return isTextEntered() || isUndoPressed() || isSearchPressed(); }

void routeKeys(Workspace& workspace) { workspace.keys().deliver(takeCommands(workspace)); }

void settleKeys(Workspace& workspace) {
  Keys& keys = workspace.keys();
  if (!keys.areWith(KeyHolder::Listing)) workspace.notices().withdraw(Notice::Is::NotTyped);
  if (keys.areWith(KeyHolder::Field) && !focus::isFieldHoldingKeys()) keys.giveTo(KeyHolder::Listing);
}

}  // namespace spillway::web
