#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>

#include "web/editor/text_buffer.h"

namespace spillway::web {

struct Selection {
  size_t anchor = 0;
  size_t caret = 0;

  static Selection at(size_t offset) { return {offset, offset}; }
  TextRange range() const { return {std::min(anchor, caret), std::max(anchor, caret)}; }
  bool empty() const { return anchor == caret; }
  bool operator==(const Selection&) const = default;
};

/// One step of undo.
struct Edit {
  /// A run of typing, or of erasing, is undone as one.
  enum class Kind { Typing, Erasing, Whole };

  Kind kind = Kind::Whole;
  size_t offset = 0;
  std::string removed;
  std::string inserted;
  Selection before;
  Selection after;
};

class History {
 public:
  static constexpr size_t kMostSteps = 5000;

  void record(Edit edit);
  /// Keeps the next edit from joining the last.
  void endRun() { runIsOpen_ = false; }

  bool canUndo() const { return applied_ > 0; }
  bool canRedo() const { return applied_ < edits_.size(); }
  void forgetUndone() { edits_.resize(applied_); }
  /// How many edits have ever been recorded.
  uint64_t count() const { return count_; }

  /// The edit to reverse, or to make again; null if there is none.
  const Edit* undo();
  const Edit* redo();

 private:
  std::deque<Edit> edits_;
  size_t applied_ = 0;
  uint64_t count_ = 0;
  bool runIsOpen_ = false;
};

}  // namespace spillway::web
