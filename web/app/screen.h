#pragma once

#include <string>
#include <utility>

#include <emscripten/val.h>

#include "web/app/application.h"
#include "web/platform/backend.h"

namespace spillway::web {

/// The application on the canvas, as JavaScript drives it. The plain view does without. Needs canvas::open() first.
class Screen {
 public:
  Screen(Workspace& workspace, Browser& browser);

  void resize(int width, int height, float pixelRatio) { backend_.resize({width, height, pixelRatio}); }
  void setLook(float textScale, bool isDark) { backend_.setLook(textScale, isDark); }
  bool paint(bool isBlank);
  void rebuildGraphics() { canvas::rebuildGraphics(); }
  emscripten::val rect(const std::string& name) const;
  /// Paints a frame, and gives all that is written in it.
  emscripten::val words();

  void takeInInput() { backend_.takeInInput(); }
  void holdShift(bool isHeld);
  bool tapKey(const std::string& name, bool ctrl, bool shift, bool alt, bool meta);
  void type(const std::string& text) { backend_.type(text); }
  void paste(std::string text) { backend_.paste(std::move(text)); }
  emscripten::val copy(bool cut);
  void focusFirst();

  bool beginTouch(float x, float y);
  void moveFinger(float x, float y) { backend_.moveFinger(x, y); }
  void pressFinger(bool isDown) { backend_.pressFinger(isDown); }
  void pan(float x, float y) { backend_.pan(x, y); }
  bool isOnText() const;
  void revealCaret();

 private:
  emscripten::val inCssPixels(const ImRect& area) const;

  Workspace& workspace_;
  Application application_;
  Backend backend_;
  uint64_t paintedRevision_ = 0;
};

}  // namespace spillway::web
