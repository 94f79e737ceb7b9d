#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <emscripten/val.h>

#include "web/platform/source_values.h"
#include "web/workspace/host.h"

namespace spillway::web {

/// All that the program asks of the browser. site/browser.js is the other side.
class Browser final : public Host {
 public:
  explicit Browser(emscripten::val page) : page_(std::move(page)) {}

  bool isApple() const { return page_["isApple"].as<bool>(); }

  std::string linkBase() const override { return page_["linkBase"].as<std::string>(); }
  bool isEmbedded() const override { return page_["isEmbedded"].as<bool>(); }
  std::string embedCode(const std::string& link) const override { return page_.call<std::string>("embedCode", link); }
  bool isPlainView() const override { return page_["isPlainView"].as<bool>(); }
  std::string shortcut(std::string_view key) const override {
    return std::string(isApple() ? "Cmd+" : "Ctrl+").append(key);
  }

  std::string recall(const std::string& key) const override { return settings().call<std::string>("recall", key); }
  void remember(const std::string& key, const std::string& value) override {
    settings().call<void>("remember", key, value);
  }

  std::vector<EarlierText> earlierTexts() const override {
    std::vector<EarlierText> texts;
    for (const auto& text : emscripten::vecFromJSArray<emscripten::val>(drafts().call<emscripten::val>("earlier"))) {
      texts.push_back(
          {text["id"].as<std::string>(), text["title"].as<std::string>(), text["detail"].as<std::string>()});
    }
    return texts;
  }
  Sources earlierProgram(const std::string& id) const override {
    return sourcesFrom(drafts().call<emscripten::val>("filesOf", id));
  }
  std::vector<Sources> typedPrograms() const override {
    std::vector<Sources> programs;
    for (const auto& files :
         emscripten::vecFromJSArray<emscripten::val>(drafts().call<emscripten::val>("typedPrograms")))
      programs.push_back(sourcesFrom(files));
    return programs;
  }
  std::string storedGoal(const std::string& text) const override { return drafts().call<std::string>("goalOf", text); }
  void forgetEarlierTexts() override { page_.call<void>("forgetEarlierTexts"); }
  std::string storageWarning() const override { return page_["storageWarning"].as<std::string>(); }
  std::string storageLimit() const override { return page_["storageLimit"].as<std::string>(); }

  void copy(const std::string& text) override { page_.call<void>("writeClipboard", text); }
  void download(Download file) override { downloads_.push_back(std::move(file)); }
  std::vector<Download> takeDownloads() { return std::exchange(downloads_, {}); }
  void chooseFiles(bool toAdd) override { page_.call<void>("chooseFiles", toAdd); }
  bool openInNewTab(const std::string& link) override { return page_.call<bool>("openInNewTab", link); }
  void showPlainView() override { page_.call<void>("showPlainView"); }
  void showLicences() override { page_.call<void>("showLicences"); }

  bool hasServer() const override { return page_["hasServer"].as<bool>(); }
  /// The answer comes later, through Playground::cpuAnswered or cpuFailed.
  void runOnCpu(const Sources& sources, const Sources& pinned) override {
    page_.call<void>("runOnCpu", valueOf(sources), valueOf(pinned));
  }
  void stopCpu() override { page_.call<void>("stopCpu"); }

  /// Says where, in device pixels, an input method should show the text that it is composing.
  void placeCaret(float x, float y, float height) const { page_.call<void>("placeCaret", x, y, height); }

  /// The RGBA pixels of one character, drawn in white with whichever font of the system has it.
  std::string drawGlyph(char32_t code, int width, int height) const {
    return page_.call<std::string>("drawGlyph", static_cast<uint32_t>(code), width, height);
  }

 private:
  emscripten::val settings() const { return page_["settings"]; }
  emscripten::val drafts() const { return page_["drafts"]; }

  emscripten::val page_;
  std::vector<Download> downloads_;
};

}  // namespace spillway::web
