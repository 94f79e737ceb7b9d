#include "web/editor/editor.h"

#include <algorithm>

#include "core/base/text.h"
#include "web/editor/characters.h"

namespace spillway::web {
namespace {

bool isBlank(std::string_view text) { return indentationOf(text).size() == text.size(); }

// A line as far as a comment or a string.
std::string_view codeOf(std::string_view line, const Habits& habits) {
  line = line.substr(0, line.find('"'));
  for (const std::string_view mark : habits.commentMarks) {
    if (!mark.empty()) line = line.substr(0, line.find(mark));
  }
  return trimmed(line);
}

std::string_view withoutOneIndent(std::string_view line, size_t width) {
  if (line.starts_with('\t')) return line.substr(1);
  return line.substr(std::min({line.find_first_not_of(' '), width, line.size()}));
}

// The length of the mark that starts a line's comment, with the space after it; 0 if the line has code.
size_t commentMarkOf(std::string_view line, const Habits& habits) {
  line.remove_prefix(indentationOf(line).size());
  if (!habits.claimMark.empty() && line.starts_with(habits.claimMark)) return 0;
  for (const std::string_view mark : habits.commentMarks) {
    if (!mark.empty() && line.starts_with(mark))
      return mark.size() + (line.substr(mark.size()).starts_with(' ') ? 1 : 0);
  }
  return 0;
}

size_t commonPrefix(std::string_view a, std::string_view b) {
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
}

size_t commonSuffix(std::string_view a, std::string_view b) {
  return std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
}

}  // namespace

Editor::Editor(std::string_view text) { buffer_.replace({}, withUnixLineEnds(text)); }

void Editor::select(Selection selection) {
  selection_ = {std::min(selection.anchor, text().size()), std::min(selection.caret, text().size())};
  goalColumn_.reset();
  history_.endRun();
}

void Editor::moveCaretTo(size_t offset, bool extend) { select({extend ? selection_.anchor : offset, offset}); }

void Editor::move(Motion motion, bool extend) {
  const bool collapses = !extend && !selection_.empty();
  if (collapses && motion == Motion::Left) return moveCaretTo(selection_.range().begin, false);
  if (collapses && motion == Motion::Right) return moveCaretTo(selection_.range().end, false);
  moveCaretTo(destination(buffer_, selection_.caret, motion), extend);
}

void Editor::moveByLines(ptrdiff_t lines, bool extend) {
  const size_t column = goalColumn_.value_or(buffer_.columnAt(selection_.caret));
  const ptrdiff_t target = static_cast<ptrdiff_t>(caretLine()) + lines;
  if (target < 0) {
    moveCaretTo(0, extend);
  } else if (static_cast<size_t>(target) >= buffer_.lineCount()) {
    moveCaretTo(text().size(), extend);
  } else {
    const TextRange line = buffer_.lineRange(target);
    moveCaretTo(line.begin + offsetNearColumn(buffer_.slice(line), static_cast<float>(column)), extend);
  }
  goalColumn_ = column;
}

TextRange Editor::lineBeforeSelection() const {
  const size_t begin = selection_.range().begin;
  return {buffer_.lineRange(buffer_.lineAt(begin)).begin, begin};
}

std::string_view Editor::indentUnit() const {
  for (size_t line = 0; habits_.followsText && line < buffer_.lineCount(); ++line) {
    const std::string_view text = buffer_.line(line);
    if (!indentationOf(text).empty() && !codeOf(text, habits_).empty()) return indentationOf(text);
  }
  return habits_.indent;
}

std::string_view Editor::indentationOfOpener() const {
  ptrdiff_t depth = 0;
  for (size_t line = buffer_.lineAt(selection_.range().begin); line-- > 0;) {
    const std::string_view code = codeOf(buffer_.line(line), habits_);
    if (code.ends_with('{') && depth-- == 0) return indentationOf(buffer_.line(line));
    if (code.starts_with('}')) ++depth;
  }
  return {};
}

void Editor::type(std::string_view typed) {
  const TextRange range = selection_.range();
  if (typed != "}" || !isBlank(buffer_.slice(lineBeforeSelection()))) return replace(Edit::Kind::Typing, range, typed);
  replace(Edit::Kind::Typing, {lineBeforeSelection().begin, range.end}, std::string(indentationOfOpener()) + '}');
}

// A label goes to the margin only now: until the line ends, "x:" may be the start of "x: i64 = 0".
void Editor::breakLine() {
  const TextRange head = lineBeforeSelection();
  const TextRange tail{selection_.range().end, buffer_.lineRange(buffer_.lineAt(selection_.range().end)).end};
  std::string_view kept = buffer_.slice(head);
  const std::string_view code = codeOf(kept, habits_);
  std::string indentation(indentationOf(kept));
  const bool isLabel = habits_.hasLabelsAtMargin && code.ends_with(':') && isBlank(buffer_.slice(tail));
  if (isLabel || isBlank(kept)) kept.remove_prefix(indentation.size());
  if (isLabel) indentation = indentUnit();
  if (buffer_.slice(tail).starts_with('}')) {
    if (!code.ends_with('{')) indentation = indentationOfOpener();
  } else if (code.ends_with('{')) {
    indentation += indentUnit();
  }
  replace(Edit::Kind::Whole, {head.begin, tail.begin}, std::string(kept).append("\n").append(indentation));
}

void Editor::erase(Motion motion) {
  if (!selection_.empty()) return replace(Edit::Kind::Whole, selection_.range(), {});
  const Selection reach{selection_.caret, destination(buffer_, selection_.caret, motion)};
  replace(Edit::Kind::Erasing, reach.range(), {});
}

void Editor::indent() {
  if (!selection_.empty()) return shiftLines(true);
  const std::string unit(indentUnit());
  type(unit.substr(buffer_.columnAt(selection_.caret) % unit.size()));
}

void Editor::outdent() { shiftLines(false); }

void Editor::shiftLines(bool deeper) {
  rewriteSelectedLines([deeper, unit = indentUnit()](std::string_view line) {
    if (!deeper) return std::string(withoutOneIndent(line, unit.size()));
    return std::string(line.empty() ? "" : unit).append(line);
  });
}

void Editor::toggleComment() {
  const auto [first, last] = selectedLines();
  bool areComments = true;
  size_t margin = SIZE_MAX;
  for (size_t index = first; index <= last; ++index) {
    if (isBlank(buffer_.line(index))) continue;
    areComments &= commentMarkOf(buffer_.line(index), habits_) > 0;
    margin = std::min(margin, indentationOf(buffer_.line(index)).size());
  }
  rewriteSelectedLines([&](std::string_view line) {
    std::string text(line);
    if (isBlank(line)) return text;
    if (areComments) return text.erase(indentationOf(line).size(), commentMarkOf(line, habits_));
    return text.insert(margin, std::string(habits_.commentMarks[0]) + ' ');
  });
}

// A selection that ends at the start of a line does not take that line in.
std::pair<size_t, size_t> Editor::selectedLines() const {
  const TextRange selected = selection_.range();
  return {buffer_.lineAt(selected.begin), buffer_.lineAt(selected.empty() ? selected.end : selected.end - 1)};
}

void Editor::rewriteSelectedLines(const std::function<std::string(std::string_view)>& rewrite) {
  const TextRange selected = selection_.range();
  const auto [first, last] = selectedLines();
  std::string rewritten;
  for (size_t index = first; index <= last; ++index)
    rewritten += rewrite(buffer_.line(index)) + (index < last ? "\n" : "");

  const TextRange lines{buffer_.lineRange(first).begin, buffer_.lineRange(last).end};
  const size_t end = lines.begin + rewritten.size();
  const size_t caret = end - std::min(rewritten.size(), lines.end - selected.begin);
  apply(Edit::Kind::Whole, lines, rewritten, selected.empty() ? Selection::at(caret) : Selection{lines.begin, end});
}

TextRange Editor::rangeToCopy() const {
  return selection_.empty() ? lineAround(buffer_, selection_.caret) : selection_.range();
}

std::string Editor::copy() {
  copiedLine_.reset();
  if (!selection_.empty()) return std::string(buffer_.slice(selection_.range()));
  return copiedLine_.emplace(buffer_.line(caretLine())).append("\n");
}

std::string Editor::cut() {
  std::string taken = copy();
  replace(Edit::Kind::Whole, rangeToCopy(), {});
  return taken;
}

void Editor::paste(std::string_view pasted) {
  const std::string plain = withUnixLineEnds(pasted);
  if (plain != copiedLine_ || !selection_.empty()) return replace(Edit::Kind::Whole, selection_.range(), plain);
  const size_t start = buffer_.lineRange(caretLine()).begin;
  apply(Edit::Kind::Whole, {start, start}, plain, Selection::at(selection_.caret + plain.size()));
}

void Editor::amend(std::string_view newText, Edit::Kind kind) {
  const std::string plain = withUnixLineEnds(newText);
  newText = plain;
  const size_t prefix = commonPrefix(text(), newText);
  const size_t suffix = commonSuffix(std::string_view(text()).substr(prefix), newText.substr(prefix));
  const TextRange changed{prefix, text().size() - suffix};
  const std::string_view inserted = newText.substr(prefix, newText.size() - suffix - prefix);
  const auto follow = [&](size_t offset) {
    return offset <= changed.begin ? offset : std::max(offset, changed.end) - changed.size() + inserted.size();
  };
  const Selection followed{follow(selection_.anchor), follow(selection_.caret)};
  apply(kind, changed, inserted, kind == Edit::Kind::Typing ? Selection::at(prefix + inserted.size()) : followed);
}

void Editor::undo() {
  const Edit* edit = history_.undo();
  if (!edit) return;
  buffer_.replace({edit->offset, edit->offset + edit->inserted.size()}, edit->removed);
  select(edit->before);
}

void Editor::redo() {
  const Edit* edit = history_.redo();
  if (!edit) return;
  buffer_.replace({edit->offset, edit->offset + edit->removed.size()}, edit->inserted);
  select(edit->after);
}

void Editor::replace(Edit::Kind kind, TextRange range, std::string_view inserted) {
  apply(kind, range, inserted, Selection::at(range.begin + inserted.size()));
}

void Editor::apply(Edit::Kind kind, TextRange range, std::string_view inserted, Selection after) {
  if (buffer_.slice(range) != inserted) {
    history_.record({kind, range.begin, std::string(buffer_.slice(range)), std::string(inserted), selection_, after});
    buffer_.replace(range, inserted);
  }
  selection_ = after;
  goalColumn_.reset();
}

}  // namespace spillway::web
