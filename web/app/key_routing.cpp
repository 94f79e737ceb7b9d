#include "web/app/key_routing.h"

#include <string_view>

#include <imgui_internal.h>

#include "web/sharing/sharing.h"
#include "web/source/find_view.h"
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
  const bool takesNoText = isMenuOpen() || workspace.keyboard == KeyHolder::Listing;
  if (!takesNoText && workspace.keyboard != KeyHolder::Source) return false;
  const Editor& editor = workspace.document.editor();
  const std::string_view before = takesNoText ? "" : editor.buffer().slice(editor.lineBeforeSelection());
  if (!opensAsLink(ImGui::GetClipboardText(), before)) return false;
  if (isMenuOpen()) ImGui::ClosePopupToLevel(0, true);
  workspace.openLink(ImGui::GetClipboardText());
  return true;
}

// The find bar closes itself.
bool takeEscape(Workspace& workspace) {
  if (!ImGui::IsKeyPressed(ImGuiKey_Escape) || workspace.keyboard == KeyHolder::Find) return false;
  if (workspace.session()) {
    workspace.steer().stop();
    return true;
  }
  if (workspace.keyboard == KeyHolder::Source || workspace.keyboard == KeyHolder::Listing) return false;
  workspace.goTo(workspace.document.editor().selection());
  return true;
}

// Returns whether the keys are used up.
bool takeListingKeys(Workspace& workspace) {
  if (ImGui::IsKeyPressed(ImGuiKey_Enter)) {
    workspace.goTo(workspace.document.editor().selection());
    return true;
  }
  if (takeSteppingKeys(workspace)) return true;
  if (!isTextEntered()) return false;
  workspace.notice = {Notice::Is::NotTyped,
                      "The listing has the keys. To write in the source, click it or press Enter."};
  return true;
}

}  // namespace

bool areKeysForText() { return isTextEntered() || isUndoPressed() || isSearchPressed(); }

std::optional<KeyHolder> routeKeys(Workspace& workspace) {
  if (takePastedLink(workspace) || isMenuOpen() || takeStartKey(workspace) || takeEscape(workspace))
    return std::nullopt;
  const bool isAboutSource = isSearchPressed() || (isUndoPressed() && workspace.keyboard == KeyHolder::Listing);
  if (isAboutSource && !isAtSource(workspace.keyboard)) workspace.keyboard = KeyHolder::Source;
  // The run's letters work from a button too, and leave the ring on it.
  if (areKeysForText() && workspace.keyboard != KeyHolder::Listing) focus::release();
  if (workspace.keyboard == KeyHolder::Listing && takeListingKeys(workspace)) return std::nullopt;
  return focus::isOnControl() ? std::nullopt : std::optional(workspace.keyboard);
}

void settleKeys(Workspace& workspace) {
  const bool blamesListing = workspace.notice && workspace.notice->is == Notice::Is::NotTyped;
  if (blamesListing && workspace.keyboard != KeyHolder::Listing) workspace.notice.reset();
  const bool isField = workspace.keyboard == KeyHolder::Bytes || workspace.keyboard == KeyHolder::Call;
  if (isField && !focus::isFieldHoldingKeys()) workspace.keyboard = KeyHolder::Listing;
}

}  // namespace spillway::web
