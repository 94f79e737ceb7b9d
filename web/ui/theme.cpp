#include "web/ui/theme.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace spillway::web {
namespace {

float currentScale = 1;
Fonts currentFonts;
const Palette* currentPalette = &kDarkPalette;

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
      {ImGuiCol_TextSelectedBg, withAlpha(colours.blue, 0.28f)},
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
}

void usePalette(const Palette& colours) {
  currentPalette = &colours;
  setColours(ImGui::GetStyle());
}

const Fonts& fonts() { return currentFonts; }

const Palette& palette() { return *currentPalette; }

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
