#pragma once

#include <imgui.h>

/// A finger that moves scrolls what it came down on, where a mouse would select or drag.
namespace spillway::web::touch {

/// Says that a finger on the last item drags it, as it does a splitter.
void letLastItemBeDragged();

/// Notes what the pointer is on, as a finger comes down there. Returns whether that is to be dragged.
bool begin();
/// For a tap that has taken away what it was on. The pointer would otherwise be on whatever comes into view there.
void liftPointer();
/// Scrolls the window in which the finger came down.
void pan(ImVec2 distance);
/// For a window that scrolls by means of its own: how far it has been panned down since it last asked.
float takePan();

}  // namespace spillway::web::touch
