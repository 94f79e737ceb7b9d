#pragma once

#include <string>
#include <string_view>

#include <imgui.h>

#include "web/ui/draw.h"

/// Controls in ImGui's flow. `name` is both a control's identity and its landmark.
namespace spillway::web {

bool button(const std::string& name, std::string_view label);
float buttonWidth(std::string_view label);
bool primaryButton(const std::string& name, std::string_view label);
/// The icon follows the label, which may be empty.
bool iconButton(const std::string& name, std::string_view label, draw::Icon icon);

/// Text in a menu, which is always selected, so that the keys copy it.
void copyField(const std::string& text, float width);
/// Says where an input method is to show what it is composing.
void placeInputMethod(ImVec2 caretTop, float lineHeight);

/// Opens below the last control, at the right of the screen. If it returns true, add the contents and call endMenu().
bool beginPopover(const char* name);

/// A button that opens a menu beside itself. If it returns true, add the items and call endMenu().
bool beginMenu(const std::string& name, std::string_view label, std::string_view value = {});
bool beginIconMenu(const std::string& name, draw::Icon icon);
float menuButtonWidth(std::string_view label, std::string_view value = {});
bool menuItem(const std::string& name, std::string_view label, std::string_view detail, bool isChosen);
/// Names the items that follow.
void menuHeading(std::string_view heading);
void endMenu();

/// `width`, in the units of px(), or as much of it as a menu can have on this screen.
float widthInMenu(float width);

/// Wrapped text in ImGui's flow.
void prose(std::string_view text, ImU32 colour, float width);
/// The same, as a landmark.
void prose(const std::string& name, std::string_view text, ImU32 colour, float width);

/// Beside the box that the pointer was last found to be on, by an `isPointedAt`.
void tooltip(std::string_view heading, std::string_view text = {});
/// For the last control, after the pointer has rested on it.
void itemTooltip(std::string_view heading, std::string_view text = {});

/// Whether a key was pressed with Ctrl, or with Cmd on Apple's keyboards.
bool isShortcutPressed(ImGuiKey key);
/// "Ctrl+Z" or "Cmd+Z".
std::string shortcutName(std::string_view key);

}  // namespace spillway::web
