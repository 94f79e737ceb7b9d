#include "web/ui/widgets.h"

#include <algorithm>

#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/theme.h"
#include "web/ui/tooltips.h"
#include "web/ui/touch.h"

namespace spillway::web {
namespace {

ImRect lastItem() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

bool isPressedByKey(const std::string& name) { return focus::stop(name, lastItem()) && focus::key() == ImGuiKey_Enter; }

bool blankButton(const std::string& name, float width) {
  const bool pressed = ImGui::Button(("##" + name).c_str(), {width, ImGui::GetFrameHeight()});
  landmarks::addLastItem(name);
  tooltips::keepClear(lastItem());
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return isPressedByKey(name) || pressed;
}

bool labelledButton(const std::string& name, std::string_view label, ImU32 ink) {
  const bool pressed = blankButton(name, buttonWidth(label));
  draw::textCentred({fonts().text, ink}, lastItem().GetCenter(), label);
  return pressed;
}

// Keeps a menu of `height` or less on the screen. Returns the x nearest to `left` at which it fits.
float fitMenu(float left, float height) {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const ImGuiWindow* menu = context.OpenPopupStack[context.BeginPopupStack.size()].Window;
  const float right = ImGui::GetIO().DisplaySize.x - px(6);
  ImGui::SetNextWindowSizeConstraints({0, 0}, {right - px(6), height});
  return std::max(px(6), std::min(left, right - (menu ? menu->Size.x : 0)));
}

bool beginMenuBeside(const std::string& name, const ImRect& box, float left) {
  if (!ImGui::IsPopupOpen(name.c_str())) return false;
  const float above = box.Min.y;
  const float below = ImGui::GetIO().DisplaySize.y - box.Max.y;
  const float x = fitMenu(left, std::max(above, below) - px(10));
  if (below > above) {
    ImGui::SetNextWindowPos({x, box.Max.y + px(4)});
  } else {
    ImGui::SetNextWindowPos({x, box.Min.y - px(4)}, ImGuiCond_Always, {0, 1});
  }
  return ImGui::BeginPopup(name.c_str());
}

}  // namespace

bool button(const std::string& name, std::string_view label) { return labelledButton(name, label, palette().text); }

float buttonWidth(std::string_view label) { return draw::widthOf(fonts().text, label) + px(20); }

bool primaryButton(const std::string& name, std::string_view label) {
  ImGui::PushStyleColor(ImGuiCol_Button, palette().blue);
  ImGui::PushStyleColor(ImGuiCol_ButtonHovered, withAlpha(palette().blue, 0.85f));
  ImGui::PushStyleColor(ImGuiCol_ButtonActive, withAlpha(palette().blue, 0.7f));
  const bool pressed = labelledButton(name, label, palette().ground);
  ImGui::PopStyleColor(3);
  return pressed;
}

bool iconButton(const std::string& name, std::string_view label, draw::Icon icon) {
  const bool pressed = blankButton(name, label.empty() ? px(24) : draw::widthOf(fonts().text, label) + px(28));
  const ImRect box = lastItem();
  draw::text({fonts().text, palette().text}, {box.Min.x + px(7), box.GetCenter().y}, label);
  draw::icon(icon, {box.Max.x - px(12), box.GetCenter().y}, palette().text);
  return pressed;
}

void copyField(const std::string& text, float width) {
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
  landmarks::addLastItem("copy");
  const ImRect box = lastItem();
  draw::fill(box, palette().ground, px(5));
  draw::fill({box.Min + px(6, 4), box.Max - px(6, 4)}, ImGui::GetColorU32(ImGuiCol_TextSelectedBg));
  draw::text({fonts().smallCode, palette().text}, {box.Min.x + px(8), box.GetCenter().y},
             draw::abridged(fonts().smallCode, text, box.GetWidth() - px(16)));
  if (isShortcutPressed(ImGuiKey_C)) ImGui::SetClipboardText(text.c_str());
}

void placeInputMethod(ImVec2 caretTop, float lineHeight) {
  ImGuiPlatformImeData& inputMethod = ImGui::GetCurrentContext()->PlatformImeData;
  inputMethod.WantVisible = true;
  inputMethod.InputPos = caretTop;
  inputMethod.InputLineHeight = lineHeight;
}

bool beginPopover(const char* name) { return beginMenuBeside(name, lastItem(), FLT_MAX); }

float menuButtonWidth(std::string_view label, std::string_view value) {
  return draw::widthOf(fonts().text, label) + (value.empty() ? 0 : px(6) + draw::widthOf(fonts().text, value)) + px(28);
}

bool beginMenu(const std::string& name, std::string_view label, std::string_view value) {
  if (blankButton(name, menuButtonWidth(label, value))) ImGui::OpenPopup(name.c_str());
  const ImRect box = lastItem();
  const float middle = box.GetCenter().y;
  const ImU32 labelInk = value.empty() ? palette().text : palette().muted;
  const float labelEnd = draw::text({fonts().text, labelInk}, {box.Min.x + px(8), middle}, label);
  draw::text({fonts().text, palette().text}, {labelEnd + px(6), middle}, value);
  draw::icon(draw::Icon::ChevronDown, {box.Max.x - px(11), middle}, palette().muted);

  return beginMenuBeside(name, box, box.Min.x);
}

bool beginIconMenu(const std::string& name, draw::Icon icon) {
  if (iconButton(name, "", icon)) ImGui::OpenPopup(name.c_str());
  return beginMenuBeside(name, lastItem(), lastItem().Min.x);
}

float widthInMenu(float width) { return std::min(px(width), ImGui::GetIO().DisplaySize.x - px(46)); }

bool menuItem(const std::string& name, std::string_view label, std::string_view detail, bool isChosen) {
  const float indent = px(22);
  const float labelHeight = px(20);
  const float wanted = std::max(draw::widthOf(fonts().text, label), draw::widthOf(fonts().small, detail));
  const float width = std::min(wanted, widthInMenu(560) - indent - px(6));
  const ImVec2 size{indent + width + px(6), labelHeight + (detail.empty() ? 0 : px(16))};
  const ImVec2 at = ImGui::GetCursorScreenPos() + ImVec2{indent, labelHeight / 2};

  const bool isClicked = ImGui::Selectable(("##" + name).c_str(), isChosen, ImGuiSelectableFlags_SpanAvailWidth, size);
  landmarks::add(name, lastItem(), isChosen);
  const bool isEntered = isPressedByKey(name);
  if (isEntered) ImGui::CloseCurrentPopup();
  if (isClicked) touch::liftPointer();
  if (isChosen) draw::icon(draw::Icon::Tick, {at.x - px(14), at.y}, palette().blue);
  draw::textWithin({fonts().text, palette().text}, at, at.x + width + 1, label);
  draw::textWithin({fonts().small, palette().muted}, {at.x, at.y + px(17)}, at.x + width + 1, detail);
  return isClicked || isEntered;
}

void menuHeading(std::string_view heading) {
  if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y + ImGui::GetScrollY()) ImGui::Separator();
  draw::text({fonts().small, palette().faint}, ImGui::GetCursorScreenPos() + px(0, 7), heading);
  ImGui::Dummy({draw::widthOf(fonts().small, heading), px(14)});
}

void endMenu() {
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
    focus::consume(ImGuiKey_Escape);
    ImGui::CloseCurrentPopup();
  }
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
  tooltips::ask(tooltips::lastPointedAt(), heading, text);
}

void itemTooltip(std::string_view heading, std::string_view text) {
  // A finger leaves the pointer on whatever it last pressed.
  if (ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen) return;
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal)) tooltips::ask(lastItem(), heading, text);
}

bool isShortcutPressed(ImGuiKey key) {
  const ImGuiIO& io = ImGui::GetIO();
  return (io.ConfigMacOSXBehaviors ? io.KeySuper : io.KeyCtrl) && ImGui::IsKeyPressed(key);
}

std::string shortcutName(std::string_view key) {
  return std::string(ImGui::GetIO().ConfigMacOSXBehaviors ? "Cmd+" : "Ctrl+").append(key);
}

}  // namespace spillway::web
