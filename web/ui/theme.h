#pragma once

#include <cstddef>

#include <imgui.h>

#include "web/ui/palette.h"

/// Every colour, font and unit of length. Like ImGui's own style, there is one for the whole page.
namespace spillway::web {

struct Fonts {
  ImFont* text = nullptr;
  ImFont* small = nullptr;
  ImFont* title = nullptr;
  ImFont* code = nullptr;
  ImFont* smallCode = nullptr;
};

/// `scale` is the number of device pixels in a unit of length: a CSS pixel, times the text size.
void useTheme(float scale, const Fonts& fonts);
void usePalette(const Palette& colours);

const Fonts& fonts();
const Palette& palette();

/// A length in CSS pixels at the normal text size, as whole device pixels.
float px(float length);
ImVec2 px(float x, float y);

ImU32 withAlpha(ImU32 colour, float alpha);

/// The colour that a source line shares with its instructions.
ImU32 lineColour(size_t line);

}  // namespace spillway::web
