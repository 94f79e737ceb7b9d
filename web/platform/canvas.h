#pragma once

#include <imgui.h>

/// SDL2, WebGL and Dear ImGui's back ends for them, on the page's canvas.
///
/// ImGui works in device pixels, not CSS pixels: at a ratio such as 1.25, only that puts glyphs and lines on the grid.
namespace spillway::web::canvas {

struct Size {
  int width = 0;
  int height = 0;
  float pixelRatio = 1;
};

/// Fails where the browser has no WebGL 2.
bool open();

/// Hands the pointer's events to ImGui.
void pollEvents(const Size& size);
bool hasUnreadInput();

void beginFrame(const Size& size);
/// Most frames look like the one before, and those cost the graphics card nothing. `isBlank` says that the browser has
/// cleared the canvas.
void paint(ImU32 background, bool isBlank);

/// Makes the shaders and the font texture anew: after the fonts change, and after the browser drops the context.
void rebuildGraphics();

}  // namespace spillway::web::canvas
