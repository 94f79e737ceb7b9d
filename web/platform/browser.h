#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include <emscripten/val.h>

namespace spillway::web {

/// All that the program asks of the browser. site/browser.js is the other side.
class Browser {
 public:
  explicit Browser(emscripten::val page) : page_(std::move(page)) {}

  bool isApple() const { return page_["isApple"].as<bool>(); }
  std::string linkBase() const { return page_["linkBase"].as<std::string>(); }

  /// Whether the page came from `spillway serve`, which can run code on the CPU.
  bool hasServer() const { return page_["hasServer"].as<bool>(); }
  /// The answer comes later, through Playground::cpuAnswered or cpuFailed.
  void runOnCpu(const std::string& source) const { page_.call<void>("runOnCpu", source); }

  void writeClipboard(const std::string& text) const { page_.call<void>("writeClipboard", text); }

  /// Says where, in device pixels, an input method should show the text that it is composing.
  void placeCaret(float x, float y, float height) const { page_.call<void>("placeCaret", x, y, height); }

  /// The RGBA pixels of one character, drawn in white with whichever font of the system has it.
  std::string drawGlyph(char32_t code, int width, int height) const {
    return page_.call<std::string>("drawGlyph", static_cast<uint32_t>(code), width, height);
  }

 private:
  emscripten::val page_;
};

}  // namespace spillway::web
