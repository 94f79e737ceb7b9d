#include "web/platform/backend.h"

#include <utility>

#include <imgui_internal.h>

#include "web/ui/focus.h"
#include "web/ui/theme.h"
#include "web/ui/tooltips.h"
#include "web/ui/touch.h"

namespace spillway::web {
namespace {

bool isWaitingForTooltip() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.HoverItemDelayId != 0 && context.HoverItemDelayTimer <= context.Style.HoverDelayNormal;
}

}  // namespace

Backend::Backend(Browser& browser, std::function<void()> drawApplication)
    : browser_(browser), drawApplication_(std::move(drawApplication)) {
  ImGuiIO& io = ImGui::GetIO();
  io.UserData = this;
  io.ConfigMacOSXBehaviors = browser_.isApple();
  io.GetClipboardTextFn = [](void*) { return current().pasted_.c_str(); };
  io.SetClipboardTextFn = [](void*, const char* text) { current().putOnClipboard(text); };
  io.SetPlatformImeDataFn = [](ImGuiViewport*, ImGuiPlatformImeData* caret) {
    if (caret->WantVisible) current().browser_.placeCaret(caret->InputPos.x, caret->InputPos.y, caret->InputLineHeight);
  };
}

Backend& Backend::current() { return *static_cast<Backend*>(ImGui::GetIO().UserData); }

void Backend::buildFrame() {
  canvas::beginFrame(size_);
  drawApplication_();
  tooltips::endFrame();
  ImGui::EndFrame();
}

void Backend::setLook(float textScale, bool isDark) {
  textScale_ = textScale;
  usePalette(isDark ? kDarkPalette : kLightPalette);
}

bool Backend::paint(bool isBlank) {
  const float scale = size_.pixelRatio * textScale_;
  if (!fontAtlas_.isCurrent(scale)) {
    useTheme(scale, fontAtlas_.build(scale, browser_));
    canvas::rebuildGraphics();
  }
  canvas::pollEvents(size_);
  buildFrame();
  takeInInput();
  canvas::paint(palette().ground, isBlank);
  return ImGui::IsAnyMouseDown() || isWaitingForTooltip();
}

void Backend::takeInInput() {
  canvas::pollEvents(size_);
  while (canvas::hasUnreadInput()) buildFrame();
}

void Backend::holdModifiers(ImGuiKeyChord modifiers) {
  for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt, ImGuiMod_Super}) {
    ImGui::GetIO().AddKeyEvent(modifier, (modifiers & modifier) != 0);
  }
}

void Backend::tap(ImGuiKey key, ImGuiKeyChord modifiers) {
  takeInInput();
  holdModifiers(modifiers);
  ImGui::GetIO().AddKeyEvent(key, true);
  takeInInput();
  ImGui::GetIO().AddKeyEvent(key, false);
  holdModifiers(ImGuiMod_None);
  takeInInput();
}

bool Backend::tapKey(std::string_view imGuiName, ImGuiKeyChord modifiers) {
  for (int index = ImGuiKey_NamedKey_BEGIN; index < ImGuiKey_NamedKey_END; ++index) {
    const auto key = static_cast<ImGuiKey>(index);
    if (imGuiName == ImGui::GetKeyName(key)) tap(key, modifiers);
  }
  return !focus::takeDeparture();
}

void Backend::tapShortcut(ImGuiKey key) { tap(key, browser_.isApple() ? ImGuiMod_Super : ImGuiMod_Ctrl); }

void Backend::type(const std::string& text) {
  takeInInput();
  ImGui::GetIO().AddInputCharactersUTF8(text.c_str());
  takeInInput();
}

void Backend::moveFinger(float x, float y) {
  ImGui::GetIO().AddMouseSourceEvent(ImGuiMouseSource_TouchScreen);
  ImGui::GetIO().AddMousePosEvent(x * size_.pixelRatio, y * size_.pixelRatio);
  // ImGui drops a move to where the pointer already is, and this must still find what is there.
  buildFrame();
  takeInInput();
}

void Backend::pressFinger(bool isDown) {
  ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, isDown);
  takeInInput();
}

void Backend::pan(float x, float y) {
  ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX);
  touch::pan(ImVec2{x, y} * size_.pixelRatio);
}

void Backend::paste(std::string text) {
  pasted_ = std::move(text);
  tapShortcut(ImGuiKey_V);
  pasted_.clear();
}

std::optional<std::string> Backend::copy(bool cut) {
  inCopyEvent_ = true;
  tapShortcut(cut ? ImGuiKey_X : ImGuiKey_C);
  inCopyEvent_ = false;
  return std::exchange(copied_, std::nullopt);
}

// A copy event carries the text out itself, and needs no permission. A button has to ask the browser.
void Backend::putOnClipboard(const char* text) {
  if (inCopyEvent_) {
    copied_ = text;
  } else {
    browser_.copy(text);
  }
}

}  // namespace spillway::web
