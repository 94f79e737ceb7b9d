#include "web/ui/theme.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace spillway::web {
namespace {

constexpr ImU32 rgb(unsigned hex) { return IM_COL32(hex >> 16, hex >> 8 & 0xff, hex & 0xff, 0xff); }

constexpr Palette kDark{
    .ground = rgb(0x0d1017),
    .panel = rgb(0x151a24),
    .header = rgb(0x1b212e),
    .raised = rgb(0x252d3d),
    .border = rgb(0x343e53),
    .text = rgb(0xe2e7f1),
    .muted = rgb(0xa3aec2),
    .faint = rgb(0x8591a8),
    .blue = rgb(0x7cb7ff),
    .teal = rgb(0x5fd4c4),
    .green = rgb(0x8fdc8a),
    .yellow = rgb(0xf0dc78),
    .orange = rgb(0xffb866),
    .red = rgb(0xff8585),
    .pink = rgb(0xf79ad3),
    .violet = rgb(0xbda4ff),
};

float currentScale = 1;
Fonts currentFonts;

void setLengths(ImGuiStyle& style) {
  style.WindowPadding = px(10, 8);
  style.FramePadding = px(10, 5);
  style.ItemSpacing = px(8, 6);
  style.ItemInnerSpacing = px(6, 4);
  style.WindowBorderSize = 0;
  style.PopupBorderSize = px(1);
  style.WindowRounding = style.PopupRounding = px(7);
  style.FrameRounding = style.GrabRounding = px(5);
  style.ScrollbarSize = px(11);
  style.ScrollbarRounding = px(6);
  style.GrabMinSize = px(20);
  style.DisplaySafeAreaPadding = px(6, 6);
  style.MouseCursorScale = currentScale;
}

void setColours(ImGuiStyle& style) {
  const Palette& colours = palette();
  const std::pair<ImGuiCol, ImU32> table[] = {
      {ImGuiCol_Text, colours.text},
      {ImGuiCol_TextDisabled, colours.faint},
      {ImGuiCol_TextSelectedBg, withAlpha(colours.blue, 0.32f)},
      {ImGuiCol_WindowBg, colours.ground},
      {ImGuiCol_PopupBg, colours.header},
      {ImGuiCol_Border, colours.border},
      {ImGuiCol_Separator, colours.border},
      {ImGuiCol_FrameBg, colours.ground},
      {ImGuiCol_FrameBgHovered, colours.ground},
      {ImGuiCol_FrameBgActive, colours.ground},
      {ImGuiCol_Button, colours.raised},
      {ImGuiCol_ButtonHovered, colours.border},
      {ImGuiCol_ButtonActive, withAlpha(colours.blue, 0.4f)},
      {ImGuiCol_Header, withAlpha(colours.blue, 0.18f)},
      {ImGuiCol_HeaderHovered, colours.border},
      {ImGuiCol_HeaderActive, withAlpha(colours.blue, 0.4f)},
      {ImGuiCol_ScrollbarBg, 0},
      {ImGuiCol_ScrollbarGrab, colours.border},
      {ImGuiCol_ScrollbarGrabHovered, colours.faint},
      {ImGuiCol_ScrollbarGrabActive, colours.muted},
  };
  for (const auto& [role, colour] : table) style.Colors[role] = ImGui::ColorConvertU32ToFloat4(colour);
}

}  // namespace

void useTheme(float scale, const Fonts& fonts) {
  currentScale = scale;
  currentFonts = fonts;
  ImGui::GetIO().FontDefault = fonts.text;
  setLengths(ImGui::GetStyle());
  setColours(ImGui::GetStyle());
}

const Fonts& fonts() { return currentFonts; }

const Palette& palette() { return kDark; }

float px(float length) { return length == 0 ? 0 : std::max(1.0f, std::round(length * currentScale)); }

ImVec2 px(float x, float y) { return {px(x), px(y)}; }

ImU32 withAlpha(ImU32 colour, float alpha) {
  return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha * 0xff) << IM_COL32_A_SHIFT;
}

ImU32 lineColour(size_t line) {
  const Palette& colours = palette();
  const std::array cycle{colours.blue, colours.orange, colours.teal, colours.pink, colours.yellow, colours.violet};
  return cycle[line % cycle.size()];
}

}  // namespace spillway::web
