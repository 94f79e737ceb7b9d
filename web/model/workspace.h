#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/result.h"
#include "web/model/attention.h"
#include "web/model/document.h"

namespace spillway::web {

/// A message about something that the user just did. It stays until the next edit.
struct Notice {
  enum class Is : uint8_t { TextReplaced, BadLink };

  Is is;
  std::string message;
};

/// What a slice of background work came to.
struct Progress {
  bool hasNews = false;
  bool hasMore = false;
};

/// Everything that the panels share, and the actions that cut across them. Nothing in it draws.
class Workspace {
 public:
  enum class Pane : uint8_t { Source, Code };

  Workspace(std::string_view text, std::string linkBase);
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  /// Undo brings back the text that these replace.
  void open(std::string_view text);
  void openLink(std::string_view link);
  void setOption(std::string_view key, std::string_view value);
  void undo();

  Result<std::string> link() const;
  const std::string& linkBase() const { return linkBase_; }

  /// Moves the caret, and gives the editor the keyboard.
  void goTo(size_t offset);
  void attendToCaret();
  /// Selects something outside the source, and asks for its place in the source to be shown.
  void select(const Subject& subject);

  /// Compiles if that is due, and runs tests for one slice.
  Progress work();
  /// Brings the document level with its text now.
  void catchUp();

  Document document;
  Attention attention{document.listing()};
  Pane keyboard = Pane::Source;
  std::optional<Notice> notice;

  // Left by one panel for another, within a frame or for the next.
  std::optional<Subject> pointed;
  std::optional<uint32_t> lineToReveal;
  bool revealsCaret = false;

 private:
  std::string linkBase_;
  std::string openedText_;
};

}  // namespace spillway::web
