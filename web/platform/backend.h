#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "web/platform/browser.h"
#include "web/platform/canvas.h"
#include "web/platform/font_atlas.h"

namespace spillway::web {

/// Makes the browser look to the application like any other host of Dear ImGui: keys, text and the clipboard all arrive
/// through ImGui's own input. Needs canvas::open() first.
///
/// The DOM wants its answers at once: a copy event cannot wait for the next frame. So each event is followed by as many
/// unpainted frames as ImGui needs to take it in. That also keeps clicks, keys and text in their order.
class Backend {
 public:
  Backend(Browser& browser, std::function<void()> drawApplication);
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;

  const canvas::Size& size() const { return size_; }
  void resize(const canvas::Size& size) { size_ = size; }
  /// `textScale` enlarges all that is drawn, and comes on top of the browser's zoom.
  void setLook(float textScale, bool isDark);
  void requireGlyphs(std::string_view text) { fontAtlas_.require(text); }

  /// Returns whether ImGui has more to show without further input.
  bool paint(bool isBlank);
  void takeInInput();

  /// A key goes down and up at once. Repeats are the system's, and no key can stay stuck.
  /// Returns false for a Tab that leaves the page.
  bool tapKey(std::string_view imGuiName, ImGuiKeyChord modifiers);
  void holdModifiers(ImGuiKeyChord modifiers);
  void type(const std::string& text);

  /// SDL would take a finger for a mouse, so site/touch.js reads the gestures. Places are in CSS pixels.
  void moveFinger(float x, float y);
  void pressFinger(bool isDown);
  void pan(float x, float y);

  void paste(std::string text);
  /// What the focused widget copies or cuts, if anything.
  std::optional<std::string> copy(bool cut);

 private:
  static Backend& current();
  void tap(ImGuiKey key, ImGuiKeyChord modifiers);
  void tapShortcut(ImGuiKey key);
  void buildFrame();
  void putOnClipboard(const char* text);

  Browser& browser_;
  std::function<void()> drawApplication_;
  canvas::Size size_;
  float textScale_ = 1;
  FontAtlas fontAtlas_;
  std::string pasted_;
  std::optional<std::string> copied_;
  bool inCopyEvent_ = false;
};

}  // namespace spillway::web
