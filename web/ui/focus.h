#pragma once

#include <cstdint>
#include <string_view>

#include <imgui_internal.h>

/// The keyboard's focus. Tab goes from stop to stop, and within a menu the arrows do too. ImGui's own navigation knows
/// only its own widgets, and would take the editor's keys.
namespace spillway::web::focus {

enum class Kind : uint8_t {
  Control,  // is handed Enter, Space, the arrows and their like, through key()
  Area,     // the same, unless it lies within a pane, which has keys of its own
  Field,    // reads the keys itself
  Pane,     // the same, and has areas within it
  Editor,   // a pane that keeps Tab, unless that follows Escape or has just brought the focus
};

/// Takes the keys that are the focus's. Nothing else sees them.
void beginFrame();
/// Draws the ring.
void endFrame();

/// Makes `box` a stop for Tab, in the order of the calls. Returns whether it has the focus.
bool stop(std::string_view name, const ImRect& box, Kind kind = Kind::Control);
/// Has Tab reach the controls that were made since the editor before it, as they lie above its text.
void putEditorLast();
/// Says that the last stop has the keys, however it got them. Tab then goes on from there.
void noteLastHasKeys();
/// Whether that has been said of a field in this frame.
bool isFieldHoldingKeys();

/// Whether the focus moved in this frame.
bool hasMoved();
/// What was pressed for the control that has the focus. Space reads as Enter.
ImGuiKey key();
/// Of that key, if it is an arrow: one unit along one axis.
ImVec2 arrow();

bool isOnControl();
/// Gives the keys back to the pane or field that holds them.
void release();
void moveToFirst();
/// Whether Tab has gone past either end since the last call, and so is the browser's to act on.
bool takeDeparture();

/// Keeps a key of this frame from all that is drawn later.
void consume(ImGuiKey key);

}  // namespace spillway::web::focus
