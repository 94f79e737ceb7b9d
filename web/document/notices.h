#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "core/base/sources.h"

namespace spillway::web {

/// A message about something that the user just did.
struct Notice {
  enum class Is : uint8_t {
    TextReplaced,
    FileRemoved,
    EditResumed,
    OtherLanguage,
    BadLink,
    CodeDiffers,
    NotTyped,
    NoCode,
    Violation,
  };

  Is is;
  std::string message;
  std::string start = {};  // of a resumed edit: the text or link that it began as
  Language language = {};  // of that text; or the one that a file looks like
  FileId file = {};
};

/// The one notice that is showing, if any. It stays until the next edit, or until another takes its place.
class Notices {
 public:
  const std::optional<Notice>& current() const { return current_; }
  bool shows(Notice::Is kind) const { return current_ && current_->is == kind; }

  void post(Notice notice) { current_ = std::move(notice); }
  void dismiss() { current_.reset(); }
  /// Dismisses it only if it is of this kind.
  void withdraw(Notice::Is kind) {
    if (shows(kind)) dismiss();
  }

 private:
  std::optional<Notice> current_;
};

}  // namespace spillway::web
