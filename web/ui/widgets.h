#pragma once

#include <string>
#include <string_view>

#include <imgui.h>

/// Controls in ImGui's flow. `name` is both a control's identity and its landmark.
namespace spillway::web {

bool button(const std::string& name, std::string_view label);
float buttonWidth(std::string_view label);
bool primaryButton(const std::string& name, std::string_view label);

/// A button that opens a menu below itself. If it returns true, add the items and call endMenu().
bool beginMenu(const std::string& name, std::string_view label, std::string_view value = {});
float menuButtonWidth(std::string_view label, std::string_view value = {});
bool menuItem(const std::string& name, std::string_view label, std::string_view detail, bool isChosen);
void endMenu();

/// Wrapped text in ImGui's flow.
void prose(std::string_view text, ImU32 colour, float width);

void tooltip(std::string_view heading, std::string_view text = {});
/// For the last control, after the pointer has rested on it.
void itemTooltip(std::string_view text);

/// Whether a letter was pressed with Ctrl, or with Cmd on Apple's keyboards.
bool isShortcutPressed(ImGuiKey letter);
/// "Ctrl+Z" or "Cmd+Z".
std::string shortcutName(char letter);

}  // namespace spillway::web
