#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "web/app/table.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// Stands in for the browser, and notes what it is asked to do.
struct FakeHost : Host {
  explicit FakeHost(std::string address) : base(std::move(address)) {}

  std::string linkBase() const override { return base; }
  bool isEmbedded() const override { return false; }
  std::string embedCode(const std::string& link) const override { return "<iframe src=\"" + link + "\">"; }
  bool isPlainView() const override { return isPlain; }
  std::string shortcut(std::string_view key) const override { return std::string("Ctrl+").append(key); }

  std::string recall(const std::string& key) const override { return stored.contains(key) ? stored.at(key) : ""; }
  void remember(const std::string& key, const std::string& value) override { stored[key] = value; }

  std::vector<EarlierText> earlierTexts() const override {
    std::vector<EarlierText> texts;
    texts.reserve(typed.size());
    for (const std::string& text : typed) texts.push_back({text, text, "today"});
    return texts;
  }
  Sources earlierProgram(const std::string& id) const override { return oneFile(id, typedLanguage); }
  std::vector<Sources> typedPrograms() const override {
    std::vector<Sources> programs;
    programs.reserve(typed.size());
    for (const std::string& text : typed) programs.push_back(earlierProgram(text));
    return programs;
  }
  std::string storedGoal(const std::string& text) const override { return goals.contains(text) ? goals.at(text) : ""; }
  void forgetEarlierTexts() override { typed.clear(); }
  std::string storageWarning() const override { return warning; }
  std::string storageLimit() const override { return ""; }

  bool hasServer() const override { return isServed; }
  void runOnCpu(const Sources& sources, const Sources& pinned) override {
    sentToCpu.push_back(sources);
    pinnedForCpu = pinned;
  }
  void stopCpu() override { ++cpuStops; }

  void copy(const std::string& text) override { clipboard = text; }
  void download(Download file) override { downloads.push_back(std::move(file)); }
  void chooseFiles(bool) override {}
  bool openInNewTab(const std::string&) override { return true; }
  void showPlainView() override {}
  void showLicences() override {}

  std::string base;
  std::map<std::string, std::string> stored;
  std::vector<std::string> typed;
  Language typedLanguage = Language::Sir;
  std::map<std::string, std::string> goals;  // by text
  std::string warning;
  bool isServed = false;
  std::vector<Sources> sentToCpu;
  Sources pinnedForCpu;
  int cpuStops = 0;
  std::vector<Download> downloads;
  std::string clipboard;
  bool isPlain = false;
};

/// A base of TestPage, so that the host is made before the workspace.
struct WithBrowser {
  FakeHost browser;
};

/// The page with every feature of its table, and no drawing.
class TestPage : public WithBrowser, public Workspace {
 public:
  explicit TestPage(std::string_view text, std::string linkBase = "")
      : WithBrowser{FakeHost(std::move(linkBase))}, Workspace(browser, featureTable(), text) {}
};

inline void finishWork(Workspace& workspace) {
  while (workspace.work().hasMore) continue;
}

}  // namespace spillway::web
