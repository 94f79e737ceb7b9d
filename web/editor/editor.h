#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "web/editor/habits.h"
#include "web/editor/history.h"
#include "web/editor/motion.h"
#include "web/editor/text_buffer.h"

namespace spillway::web {

/// A text, a selection in it, and what the keys do to them. It knows nothing of how it is drawn.
class Editor {
 public:
  explicit Editor(std::string_view text = {});

  const TextBuffer& buffer() const { return buffer_; }
  const std::string& text() const { return buffer_.text(); }
  Selection selection() const { return selection_; }
  size_t caretLine() const { return buffer_.lineAt(selection_.caret); }
  TextRange lineBeforeSelection() const;
  const History& history() const { return history_; }
  void setHabits(const Habits& habits) { habits_ = habits; }

  void select(Selection selection);
  void selectAll() { select({0, text().size()}); }
  void move(Motion motion, bool extend);
  void moveByLines(ptrdiff_t lines, bool extend);

  void type(std::string_view typed);
  void breakLine();
  /// Erases the selection or, if there is none, as far as `motion` goes.
  void erase(Motion motion);
  void indent();
  void outdent();
  /// Makes comments of the selected lines or, if they all are, code again.
  void toggleComment();

  /// With nothing selected, these take the caret's line, which is then pasted above the caret's and not into it.
  std::string copy();
  std::string cut();
  void paste(std::string_view pasted);
  /// Puts a word in place of the part of it that has been typed.
  void complete(TextRange typed, std::string_view word) { replace(Edit::Kind::Whole, typed, word); }

  /// Puts another text in place of this one, as one step of undo. The selection stays with the characters that it was
  /// on, as far as the texts start and end alike.
  void amend(std::string_view newText, Edit::Kind kind = Edit::Kind::Whole);

  void undo();
  void redo();
  void forgetUndone() { history_.forgetUndone(); }
  /// Leaves nothing to undo or redo, so that no earlier text can be had back.
  void forgetEdits() { history_ = {}; }

 private:
  void apply(Edit::Kind kind, TextRange range, std::string_view inserted, Selection after);
  void replace(Edit::Kind kind, TextRange range, std::string_view inserted);
  void moveCaretTo(size_t offset, bool extend);
  void shiftLines(bool deeper);
  /// The first and the last.
  std::pair<size_t, size_t> selectedLines() const;
  void rewriteSelectedLines(const std::function<std::string(std::string_view)>& rewrite);
  TextRange rangeToCopy() const;
  std::string_view indentUnit() const;
  /// That of the line with the brace that is still open at the caret's line, if any.
  std::string_view indentationOfOpener() const;

  TextBuffer buffer_;
  Habits habits_;
  History history_;
  Selection selection_;
  /// Kept over a run of vertical moves, so that a short line does not pull the caret left for good.
  std::optional<size_t> goalColumn_;
  std::optional<std::string> copiedLine_;  // if the last copy was of a whole line, with nothing selected
};

}  // namespace spillway::web
