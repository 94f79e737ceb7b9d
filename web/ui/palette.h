#pragma once

#include <cstdint>

namespace spillway::web {

/// Red is the low byte and opacity the high one, as Dear ImGui has them.
using Colour = uint32_t;

constexpr Colour rgb(uint32_t hex) { return 0xff000000 | (hex & 0xff) << 16 | (hex & 0xff00) | hex >> 16; }

/// tests/web/palette_test.cpp holds each palette to its contrast, and keeps its hues apart for colour-blind eyes. That
/// is why they differ in lightness too.
struct Palette {
  // Surfaces, from the lowest up.
  Colour ground;
  Colour panel;
  Colour header;
  Colour raised;
  Colour border;

  // Text, from the loudest down.
  Colour text;
  Colour muted;
  Colour faint;

  // Hues, which the panels give their meanings.
  Colour blue;
  Colour teal;
  Colour green;
  Colour yellow;
  Colour orange;
  Colour red;
  Colour pink;
  Colour violet;
};

constexpr Palette kDarkPalette{
    .ground = rgb(0x0d1017),
    .panel = rgb(0x151a24),
    .header = rgb(0x1b212e),
    .raised = rgb(0x252d3d),
    .border = rgb(0x343e53),
    .text = rgb(0xe2e7f1),
    .muted = rgb(0xaeb8cb),
    .faint = rgb(0x929eb4),
    .blue = rgb(0x81b8ff),
    .teal = rgb(0x6ad5bd),
    .green = rgb(0x9ff2a5),
    .yellow = rgb(0xffea87),
    .orange = rgb(0xfeb764),
    .red = rgb(0xf37666),
    .pink = rgb(0xf398d4),
    .violet = rgb(0xb18dda),
};

constexpr Palette kLightPalette{
    .ground = rgb(0xe9edf3),
    .panel = rgb(0xffffff),
    .header = rgb(0xf4f6fa),
    .raised = rgb(0xdce3ed),
    .border = rgb(0xc2cbd9),
    .text = rgb(0x161c28),
    .muted = rgb(0x414c60),
    .faint = rgb(0x566176),
    .blue = rgb(0x225dc3),
    .teal = rgb(0x01545b),
    .green = rgb(0x1c723d),
    .yellow = rgb(0x4a3f04),
    .orange = rgb(0xa34400),
    .red = rgb(0x9b0015),
    .pink = rgb(0xa42580),
    .violet = rgb(0x5535c6),
};

}  // namespace spillway::web
