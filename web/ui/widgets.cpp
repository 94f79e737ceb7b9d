#include "web/ui/widgets.h"

#include <algorithm>

#include "web/ui/draw.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

ImRect lastItem() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

bool blankButton(const std::string& name, float width) {
  const bool pressed = ImGui::Button(("##" + name).c_str(), {width, ImGui::GetFrameHeight()});
  landmarks::addLastItem(name);
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return pressed;
}

bool labelledButton(const std::string& name, std::string_view label, ImU32 ink) {
  const bool pressed = blankButton(name, buttonWidth(label));
  draw::textCentred({fonts().text, ink}, lastItem().GetCenter(), label);
  return pressed;
}

}  // namespace

bool button(const std::string& name, std::string_view label) { return labelledButton(name, label, palette().text); }

float buttonWidth(std::string_view label) { return draw::widthOf(fonts().text, label) + px(24); }

bool primaryButton(const std::string& name, std::string_view label) {
  ImGui::PushStyleColor(ImGuiCol_Button, palette().blue);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, withAlpha(palette().blue, 0.85f));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, withAlpha(palette().blue, 0.7f));
  const bool pressed = labelledButton(name, label, palette().ground);
  ImGui::PopStyleColor(3);
  return pressed;
}

float menuButtonWidth(std::string_view label, std::string_view value) {
  return draw::widthOf(fonts().text, label) + (value.empty() ? 0 : px(6) + draw::widthOf(fonts().text, value)) + px(34);
}

bool beginMenu(const std::string& name, std::string_view label, std::string_view value) {
  if (blankButton(name, menuButtonWidth(label, value))) ImGui::OpenPopup(name.c_str());
  const ImRect box = lastItem();
  const float middle = box.GetCenter().y;
  const ImU32 labelInk = value.empty() ? palette().text : palette().muted;
  const float labelEnd = draw::text({fonts().text, labelInk}, {box.Min.x + px(10), middle}, label);
  draw::text({fonts().text, palette().text}, {labelEnd + px(6), middle}, value);
  draw::icon(draw::Icon::ChevronDown, {box.Max.x - px(13), middle}, palette().muted);

  if (!ImGui::IsPopupOpen(name.c_str())) return false;
  const ImGuiWindow* menu = ImGui::GetCurrentContext()->OpenPopupStack.back().Window;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float furthestRight = screen.x - (menu ? menu->Size.x : 0) - px(6);
  ImGui::SetNextWindowPos({std::max(0.0f, std::min(box.Min.x, furthestRight)), box.Max.y + px(4)});
  ImGui::SetNextWindowSizeConstraints({0, 0}, {screen.x, screen.y - box.Max.y - px(10)});
  return ImGui::BeginPopup(name.c_str());
}

bool menuItem(const std::string& name, std::string_view label, std::string_view detail, bool isChosen) {
  const float indent = px(22);
  const float labelHeight = px(20);
  const float width = std::max(draw::widthOf(fonts().text, label), draw::widthOf(fonts().small, detail));
  const ImVec2 size{indent + width + px(6), labelHeight + (detail.empty() ? 0 : px(16))};
  const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2{indent, labelHeight / 2};

  const bool pressed = ImGui::Selectable(("##" + name).c_str(), isChosen, ImGuiSelectableFlags_SpanAvailWidth, size);
  landmarks::addLastItem(name);
  if (isChosen) draw::icon(draw::Icon::Tick, {at.x - px(14), at.y}, palette().blue);
  draw::text({fonts().text, palette().text}, at, label);
  draw::text({fonts().small, palette().muted}, {at.x, at.y + px(17)}, detail);
  return pressed;
}

void endMenu() {
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

void prose(std::string_view text, ImU32 colour, float width) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float bottom = draw::paragraph({fonts().text, colour}, at, width, text);
  ImGui::Dummy({std::min(width, draw::widthOf(fonts().text, text)), bottom - at.y});
}

void tooltip(std::string_view heading, std::string_view text) {
  if (!ImGui::BeginTooltip()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  prose(heading, palette().text, px(380));
  if (!text.empty()) prose(text, palette().muted, px(380));
  ImGui::PopStyleVar();
  ImGui::EndTooltip();
}

void itemTooltip(std::string_view text) {
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal)) tooltip(text);
}

bool isShortcutPressed(ImGuiKey letter) {
  const ImGuiIO& io = ImGui::GetIO();
  return (io.ConfigMacOSXBehaviors ? io.KeySuper : io.KeyCtrl) && ImGui::IsKeyPressed(letter);
}

std::string shortcutName(char letter) {
  return std::string(ImGui::GetIO().ConfigMacOSXBehaviors ? "Cmd+" : "Ctrl+") + letter;
}

}  // namespace spillway::web
