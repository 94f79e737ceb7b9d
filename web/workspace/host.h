#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/sources.h"

namespace spillway::web {

/// A text that was in the editor once, in this tab or another.
struct EarlierText {
  std::string id;
  std::string title;
  std::string detail;  // its age and length
};

/// A file for the browser to save.
struct Download {
  std::string name;
  std::string mediaType;
  std::string contents;
};

/// What the page around the application does for it: files, storage and other pages.
class Host {
 public:
  virtual ~Host() = default;

  /// The address that links start with.
  virtual std::string linkBase() const = 0;
  /// Whether to be compact, as a figure in someone's notes.
  virtual bool isEmbedded() const = 0;
  /// The HTML that shows a link in such a figure.
  virtual std::string embedCode(const std::string& link) const = 0;
  virtual bool isPlainView() const = 0;
  /// "Ctrl+Z", or "Cmd+Z" for Apple's keyboards.
  virtual std::string shortcut(std::string_view key) const = 0;

  /// Short values that outlast the page, where the browser allows that. One that was never set is empty.
  virtual std::string recall(const std::string& key) const = 0;
  virtual void remember(const std::string& key, const std::string& value) = 0;

  /// The newest first.
  virtual std::vector<EarlierText> earlierTexts() const = 0;
  virtual Sources earlierProgram(const std::string& id) const = 0;
  /// Those that the user typed, the newest first.
  virtual std::vector<Sources> typedPrograms() const = 0;
  /// The goal that was stored with a first file, or nothing.
  virtual std::string storedGoal(const std::string& text) const = 0;
  virtual void forgetEarlierTexts() = 0;
  /// Why the text may not outlast the page, or nothing.
  virtual std::string storageWarning() const = 0;
  /// When this browser deletes what is stored, if it does.
  virtual std::string storageLimit() const = 0;

  /// Whether the page came from `spillway serve`, which can run code on the CPU. Its answer comes later.
  virtual bool hasServer() const = 0;
  /// `pinned`, unless it is empty, is a program in which the same calls are timed too.
  virtual void runOnCpu(const Sources& sources, const Sources& pinned) = 0;
  /// Ends the server's work, which then gives no answer.
  virtual void stopCpu() = 0;

  /// Every feature hears later whether the browser took it.
  virtual void copy(const std::string& text) = 0;
  virtual void download(Download file) = 0;
  /// Has the user choose files, which later join the program or take its place.
  virtual void chooseFiles(bool toAdd) = 0;
  /// Returns false if the browser refuses, as it may in a frame.
  virtual bool openInNewTab(const std::string& link) = 0;
  virtual void showPlainView() = 0;
  virtual void showLicences() = 0;
};

}  // namespace spillway::web
