#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "web/editor/history.h"
#include "web/editor/motion.h"
#include "web/editor/text_buffer.h"

namespace spillway::web {

/// Whether a text is the user's work, or was only opened and can be had again from where it came.
enum class Origin : uint8_t { Opened, Typed };

struct Draft {
  std::string text;
  Origin origin;

  bool operator==(const Draft&) const = default;
};

/// A text, a selection in it, and what the keys do to them. It knows nothing of how it is drawn.
class Editor {
 public:
  explicit Editor(std::string_view text = {});

  const TextBuffer& buffer() const { return buffer_; }
  const std::string& text() const { return buffer_.text(); }
  Selection selection() const { return selection_; }
  size_t caretLine() const { return buffer_.lineAt(selection_.caret); }
  TextRange lineBeforeSelection() const;
  Origin origin() const;
  /// How often another text has taken the place of the whole: by `open`, or by undoing or redoing that.
  uint64_t swaps() const { return swaps_; }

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

  /// Puts another text in place of this one, as one step of undo.
  void open(std::string_view newText, Origin newOrigin = Origin::Opened);
  /// The same for a text that differs in one place. The selection stays with the characters that it was on.
  void amend(std::string_view newText, Edit::Kind kind = Edit::Kind::Whole);

  void undo();
  void redo();
  /// Leaves nothing to undo or redo, so that no earlier text can be had back.
  void forgetEdits();

  /// The texts that have gone from the editor as a whole since the last call, the oldest first: by `open`, by undoing
  /// or redoing that, or by undoing all that was typed in one.
  std::vector<Draft> takeLeftTexts() { return std::exchange(leftTexts_, {}); }

 private:
  void apply(Edit::Kind kind, TextRange range, std::string_view inserted, Selection after);
  void replace(Edit::Kind kind, TextRange range, std::string_view inserted);
  void moveCaretTo(size_t offset, bool extend);
  void shiftLines(bool deeper);
  /// The first and the last.
  std::pair<size_t, size_t> selectedLines() const;
  void rewriteSelectedLines(const std::function<std::string(std::string_view)>& rewrite);
  TextRange rangeToCopy() const;
  void leaveText();

  TextBuffer buffer_;
  History history_;
  Selection selection_;
  /// Kept over a run of vertical moves, so that a short line does not pull the caret left for good.
  std::optional<size_t> goalColumn_;
  /// The text as it was before the present run of undoing began.
  std::optional<std::string> beforeUndoing_;
  std::optional<std::string> copiedLine_;  // if the last copy was of a whole line, with nothing selected
  std::vector<Draft> leftTexts_;
  uint64_t swaps_ = 0;
  Origin firstOrigin_ = Origin::Opened;  // of the text that undoing ends at
};

}  // namespace spillway::web
