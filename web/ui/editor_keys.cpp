#include "web/ui/editor_keys.h"

#include <string>

#include <imgui.h>

#include "core/base/utf8.h"
#include "web/ui/widgets.h"

namespace spillway::web {
namespace {

bool isPressed(ImGuiKey key) { return ImGui::IsKeyPressed(key); }

bool isCommandHeld() { return ImGui::GetIO().ConfigMacOSXBehaviors && ImGui::GetIO().KeySuper; }

// How far an arrow, Backspace or Delete reaches under the modifiers that are held.
Motion reach(bool forwards) {
  const ImGuiIO& io = ImGui::GetIO();
  if (isCommandHeld()) return forwards ? Motion::LineEnd : Motion::LineStart;
  if (io.ConfigMacOSXBehaviors ? io.KeyAlt : io.KeyCtrl) return forwards ? Motion::WordRight : Motion::WordLeft;
  return forwards ? Motion::Right : Motion::Left;
}

void applyMotions(Editor& editor, ptrdiff_t linesPerPage) {
  const bool extend = ImGui::GetIO().KeyShift;
  const bool wholeText = ImGui::GetIO().KeyCtrl || isCommandHeld();
  if (isPressed(ImGuiKey_LeftArrow)) editor.move(reach(false), extend);
  if (isPressed(ImGuiKey_RightArrow)) editor.move(reach(true), extend);
  if (isPressed(ImGuiKey_Home)) editor.move(wholeText ? Motion::TextStart : Motion::LineStart, extend);
  if (isPressed(ImGuiKey_End)) editor.move(wholeText ? Motion::TextEnd : Motion::LineEnd, extend);
  if (isPressed(ImGuiKey_PageUp)) editor.moveByLines(-linesPerPage, extend);
  if (isPressed(ImGuiKey_PageDown)) editor.moveByLines(linesPerPage, extend);

  const auto lines = static_cast<ptrdiff_t>(isCommandHeld() ? editor.buffer().lineCount() : 1);
  if (isPressed(ImGuiKey_UpArrow)) editor.moveByLines(-lines, extend);
  if (isPressed(ImGuiKey_DownArrow)) editor.moveByLines(lines, extend);
}

void applyEdits(Editor& editor) {
  if (isPressed(ImGuiKey_Backspace)) editor.erase(reach(false));
  if (isPressed(ImGuiKey_Delete)) editor.erase(reach(true));
  if (isPressed(ImGuiKey_Enter)) editor.breakLine();
  if (isPressed(ImGuiKey_Tab)) ImGui::GetIO().KeyShift ? editor.outdent() : editor.indent();
}

void applyShortcuts(Editor& editor) {
  if (isShortcutPressed(ImGuiKey_A)) editor.selectAll();
  if (isShortcutPressed(ImGuiKey_Z)) ImGui::GetIO().KeyShift ? editor.redo() : editor.undo();
  if (isShortcutPressed(ImGuiKey_Y)) editor.redo();
  if (isShortcutPressed(ImGuiKey_Slash)) editor.toggleComment();
  if (isShortcutPressed(ImGuiKey_C)) ImGui::SetClipboardText(editor.copy().c_str());
  if (isShortcutPressed(ImGuiKey_X)) ImGui::SetClipboardText(editor.cut().c_str());
  if (isShortcutPressed(ImGuiKey_V) && *ImGui::GetClipboardText()) editor.paste(ImGui::GetClipboardText());
}

void applyText(Editor& editor) {
  std::string typed;
  for (const ImWchar code : ImGui::GetIO().InputQueueCharacters) appendUtf8(typed, code);
  if (!typed.empty()) editor.type(withUnixLineEnds(typed));
}

}  // namespace

bool applyEditorKeys(Editor& editor, ptrdiff_t linesPerPage) {
  const Selection selection = editor.selection();
  const uint64_t revision = editor.buffer().revision();
  applyMotions(editor, linesPerPage);
  applyEdits(editor);
  applyShortcuts(editor);
  applyText(editor);
  return editor.selection() != selection || editor.buffer().revision() != revision;
}

}  // namespace spillway::web
