#include "web/ui/widgets.h"

#include <algorithm>
#include <cmath>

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

int resizeString(ImGuiInputTextCallbackData* field) {
  std::string& text = *static_cast<std::string*>(field->UserData);
  text.resize(field->BufTextLen);
  field->Buf = text.data();
  return 0;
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

bool iconButton(const std::string& name, std::string_view label, draw::Icon icon) {
  const bool pressed = blankButton(name, label.empty() ? px(26) : draw::widthOf(fonts().text, label) + px(33));
  const ImRect box = lastItem();
  draw::text({fonts().text, palette().text}, {box.Min.x + px(9), box.GetCenter().y}, label);
  draw::icon(icon, {box.Max.x - px(13), box.GetCenter().y}, palette().text);
  return pressed;
}

bool codeField(const std::string& name, std::string& text, float width) {
  const float padding = std::floor((ImGui::GetFrameHeight() - fonts().code->FontSize) / 2);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {px(8), padding});
  ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, px(1));
  ImGui::PushFont(fonts().code);
  ImGui::SetNextItemWidth(width);
  constexpr ImGuiInputTextFlags kFlags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackResize;
  const bool entered =
      ImGui::InputText(("##" + name).c_str(), text.data(), text.size() + 1, kFlags, resizeString, &text);
  landmarks::addLastItem(name);
  ImGui::PopFont();
  ImGui::PopStyleVar(2);
  return entered;
}

void copyField(std::string& text, float width) {
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::PushFont(fonts().smallCode);
  ImGui::SetNextItemWidth(width);
  ImGui::InputText("##copy", text.data(), text.size() + 1,
                   ImGuiInputTextFlags_ReadOnly | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopFont();
}

bool beginPopover(const char* name) {
  if (!ImGui::IsPopupOpen(name)) return false;
  const ImVec2 corner = ImGui::GetItemRectMax() + px(0, 4);
  ImGui::SetNextWindowPos(corner, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSizeConstraints({0, 0}, {FLT_MAX, ImGui::GetIO().DisplaySize.y - corner.y - px(6)});
  return ImGui::BeginPopup(name);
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
  const float left = std::max(0.0f, std::min(box.Min.x, furthestRight));
  if (middle < screen.y / 2) {
    ImGui::SetNextWindowPos({left, box.Max.y + px(4)});
  } else {
    ImGui::SetNextWindowPos({left, box.Min.y - px(4)}, ImGuiCond_Always, {0, 1});
  }
  ImGui::SetNextWindowSizeConstraints({0, 0}, {screen.x, std::max(box.Min.y, screen.y - box.Max.y) - px(10)});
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

void prose(const std::string& name, std::string_view text, ImU32 colour, float width) {
  prose(text, colour, width);
  landmarks::addLastItem(name);
}

void tooltip(std::string_view heading, std::string_view text) {
  if (!ImGui::BeginTooltip()) return;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  prose(heading, palette().text, px(380));
  if (!text.empty()) prose(text, palette().muted, px(380));
  ImGui::PopStyleVar();
  ImGui::EndTooltip();
}

void itemTooltip(std::string_view heading, std::string_view text) {
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal)) tooltip(heading, text);
}

bool isShortcutPressed(ImGuiKey key) {
  const ImGuiIO& io = ImGui::GetIO();
  return (io.ConfigMacOSXBehaviors ? io.KeySuper : io.KeyCtrl) && ImGui::IsKeyPressed(key);
}

std::string shortcutName(std::string_view key) {
  return std::string(ImGui::GetIO().ConfigMacOSXBehaviors ? "Cmd+" : "Ctrl+").append(key);
}

}  // namespace spillway::web
