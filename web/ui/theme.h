#pragma once

#include <cstddef>

#include <imgui.h>

/// Every colour, font and unit of length. Like ImGui's own style, there is one for the whole page.
namespace spillway::web {

struct Fonts {
  ImFont* text = nullptr;
  ImFont* small = nullptr;
  ImFont* title = nullptr;
  ImFont* code = nullptr;
  ImFont* smallCode = nullptr;
};

struct Palette {
  // Surfaces, from the lowest up.
  ImU32 ground;
  ImU32 panel;
  ImU32 header;
  ImU32 raised;
  ImU32 border;

  // Text, from the loudest down.
  ImU32 text;
  ImU32 muted;
  ImU32 faint;

  // Hues, which the panels give their meanings.
  ImU32 blue;
  ImU32 teal;
  ImU32 green;
  ImU32 yellow;
  ImU32 orange;
  ImU32 red;
  ImU32 pink;
  ImU32 violet;
};

/// `scale` is the number of device pixels in a CSS pixel.
void useTheme(float scale, const Fonts& fonts);

const Fonts& fonts();
const Palette& palette();

/// A length in CSS pixels, as whole device pixels.
float px(float length);
ImVec2 px(float x, float y);

ImU32 withAlpha(ImU32 colour, float alpha);

/// The colour that a source line shares with its instructions.
ImU32 lineColour(size_t line);

}  // namespace spillway::web
