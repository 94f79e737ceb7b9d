#include "web/app/screen.h"

#include <optional>
#include <utility>

#include <emscripten/bind.h>

#include "web/ui/focus.h"
#include "web/ui/landmarks.h"
#include "web/ui/touch.h"

namespace spillway::web {

using emscripten::val;

Screen::Screen(Workspace& workspace, Browser& browser)
    : workspace_(workspace), application_(workspace), backend_(browser, [this] { application_.draw(); }) {
  for (const EarlierText& text : browser.earlierTexts()) backend_.requireGlyphs(text.title);
}

bool Screen::paint(bool isBlank) {
  const Document& document = workspace_.document();
  if (std::exchange(paintedRevision_, document.revision()) != document.revision()) {
    for (const FileId file : document.files().ids()) {
      backend_.requireGlyphs(document.files()[file].name);
      backend_.requireGlyphs(document.files()[file].editor.text());
    }
  }
  if (const auto& notice = workspace_.notices().current()) backend_.requireGlyphs(notice->message);
  const bool hasMore = backend_.paint(isBlank);
  return hasMore || application_.awaitsRest();
}

val Screen::inCssPixels(const ImRect& area) const {
  const float ratio = backend_.size().pixelRatio;
  val rect = val::object();
  rect.set("x", area.Min.x / ratio);
  rect.set("y", area.Min.y / ratio);
  rect.set("width", area.GetWidth() / ratio);
  rect.set("height", area.GetHeight() / ratio);
  return rect;
}

val Screen::rect(const std::string& name) const {
  const std::optional<ImRect> area = landmarks::find(name);
  return area ? inCssPixels(*area) : val::null();
}

val Screen::words() {
  landmarks::startTranscript();
  paint(false);
  val all = val::array();
  for (const auto& [text, area] : landmarks::takeTranscript()) {
    val each = inCssPixels(area);
    each.set("text", text);
    all.call<void>("push", each);
  }
  return all;
}

void Screen::holdShift(bool isHeld) { backend_.holdModifiers(isHeld ? ImGuiMod_Shift : ImGuiMod_None); }

bool Screen::tapKey(const std::string& name, bool ctrl, bool shift, bool alt, bool meta) {
  return backend_.tapKey(name, (ctrl ? ImGuiMod_Ctrl : 0) | (shift ? ImGuiMod_Shift : 0) | (alt ? ImGuiMod_Alt : 0) |
                                   (meta ? ImGuiMod_Super : 0));
}

val Screen::copy(bool cut) {
  const std::optional<std::string> text = backend_.copy(cut);
  return text ? val(*text) : val::null();
}

void Screen::focusFirst() { focus::moveToFirst(); }

bool Screen::beginTouch(float x, float y) {
  backend_.moveFinger(x, y);
  return touch::begin();
}

bool Screen::isOnText() const { return ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput; }

void Screen::revealCaret() {
  if (workspace_.keys().areWith(KeyHolder::Source)) workspace_.attention().revealCaret();
}

EMSCRIPTEN_BINDINGS(screen) {
  emscripten::class_<Screen>("Screen")
      .function("resize", &Screen::resize)
      .function("setLook", &Screen::setLook)
      .function("paint", &Screen::paint)
      .function("rebuildGraphics", &Screen::rebuildGraphics)
      .function("rect", &Screen::rect)
      .function("words", &Screen::words)
      .function("takeInInput", &Screen::takeInInput)
      .function("holdShift", &Screen::holdShift)
      .function("tapKey", &Screen::tapKey)
      .function("type", &Screen::type)
      .function("paste", &Screen::paste)
      .function("copy", &Screen::copy)
      .function("focusFirst", &Screen::focusFirst)
      .function("beginTouch", &Screen::beginTouch)
      .function("moveFinger", &Screen::moveFinger)
      .function("pressFinger", &Screen::pressFinger)
      .function("pan", &Screen::pan)
      .function("isOnText", &Screen::isOnText)
      .function("revealCaret", &Screen::revealCaret);
}

}  // namespace spillway::web
