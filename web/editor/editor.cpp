#include "web/editor/editor.h"

#include <algorithm>

#include "web/editor/characters.h"

namespace spillway::web {
namespace {

constexpr std::string_view kIndent = "  ";

bool isBlank(std::string_view text) { return indentationOf(text).size() == text.size(); }

// The last character of a line that is neither blank nor in a comment, or 0.
char lastOfCode(std::string_view line) {
  const std::string_view code = line.substr(0, std::min(line.find_first_of(";#\""), line.find("//")));
  const size_t last = code.find_last_not_of(" \t");
  return last == std::string_view::npos ? '\0' : code[last];
}

std::string_view withoutOneIndent(std::string_view line) {
  if (line.starts_with('\t')) return line.substr(1);
  return line.substr(std::min({line.find_first_not_of(' '), kIndent.size(), line.size()}));
}

// The length of the mark that starts a line's comment, with the space after it; 0 if the line has code.
size_t commentMarkOf(std::string_view line) {
  line.remove_prefix(indentationOf(line).size());
  for (const std::string_view mark : {"; ", "# ", "// ", ";", "#", "//"}) {
    if (line.starts_with(mark)) return mark.size();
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

void Editor::type(std::string_view typed) {
  TextRange range = selection_.range();
  // Braces never nest, so a closing one belongs at the margin.
  if (typed == "}" && isBlank(buffer_.slice(lineBeforeSelection()))) range.begin = lineBeforeSelection().begin;
  replace(Edit::Kind::Typing, range, typed);
}

// A label goes to the margin only now: until the line ends, "x:" may be the start of "x: i64 = 0".
void Editor::breakLine() {
  const TextRange head = lineBeforeSelection();
  const TextRange tail{selection_.range().end, buffer_.lineRange(buffer_.lineAt(selection_.range().end)).end};
  std::string_view kept = buffer_.slice(head);
  std::string_view indentation = indentationOf(kept);
  const bool isLabel = lastOfCode(kept) == ':' && isBlank(buffer_.slice(tail));
  if (isLabel || isBlank(kept)) kept.remove_prefix(indentation.size());
  if (isLabel || lastOfCode(kept) == '{') indentation = kIndent;
  if (buffer_.slice(tail).starts_with('}')) indentation = {};
  replace(Edit::Kind::Whole, {head.begin, tail.begin}, std::string(kept).append("\n").append(indentation));
}

void Editor::erase(Motion motion) {
  if (!selection_.empty()) return replace(Edit::Kind::Whole, selection_.range(), {});
  const Selection reach{selection_.caret, destination(buffer_, selection_.caret, motion)};
  replace(Edit::Kind::Erasing, reach.range(), {});
}

void Editor::indent() {
  if (!selection_.empty()) return shiftLines(true);
  type(kIndent.substr(buffer_.columnAt(selection_.caret) % kIndent.size()));
}

void Editor::outdent() { shiftLines(false); }

void Editor::shiftLines(bool deeper) {
  rewriteSelectedLines([deeper](std::string_view line) {
    if (!deeper) return std::string(withoutOneIndent(line));
    return std::string(line.empty() ? "" : kIndent).append(line);
  });
}

void Editor::toggleComment() {
  const auto [first, last] = selectedLines();
  bool areComments = true;
  size_t margin = SIZE_MAX;
  for (size_t index = first; index <= last; ++index) {
    if (isBlank(buffer_.line(index))) continue;
    areComments &= commentMarkOf(buffer_.line(index)) > 0;
    margin = std::min(margin, indentationOf(buffer_.line(index)).size());
  }
  rewriteSelectedLines([&](std::string_view line) {
    std::string text(line);
    if (isBlank(line)) return text;
    return areComments ? text.erase(indentationOf(line).size(), commentMarkOf(line)) : text.insert(margin, "; ");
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

Origin Editor::origin() const {
  const Edit* last = history_.last();
  if (!last) return firstOrigin_;
  return last->kind == Edit::Kind::Opening ? Origin::Opened : Origin::Typed;
}

void Editor::leaveText() {
  leftTexts_.push_back({text(), origin()});
  ++swaps_;
}

void Editor::open(std::string_view newText, Origin newOrigin) {
  const std::string opened = withUnixLineEnds(newText);
  if (opened != text()) leaveText();
  const Edit::Kind kind = newOrigin == Origin::Typed ? Edit::Kind::Resuming : Edit::Kind::Opening;
  apply(kind, {0, text().size()}, opened, Selection::at(0));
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
  if (!history_.last()) return;
  if (history_.last()->swapsText()) {
    leaveText();
  } else if (!beforeUndoing_) {
    beforeUndoing_ = text();
  }
  const Edit* edit = history_.undo();
  buffer_.replace({edit->offset, edit->offset + edit->inserted.size()}, edit->removed);
  select(edit->before);

  const bool isAllUndone = !history_.last() || history_.last()->swapsText();
  if (isAllUndone && beforeUndoing_) leftTexts_.push_back({*std::exchange(beforeUndoing_, {}), Origin::Typed});
}

void Editor::redo() {
  if (!history_.next()) return;
  if (history_.next()->swapsText()) {
    leaveText();
    beforeUndoing_.reset();
  }
  const Edit* edit = history_.redo();
  buffer_.replace({edit->offset, edit->offset + edit->removed.size()}, edit->inserted);
  select(edit->after);
}

void Editor::forgetEdits() {
  firstOrigin_ = origin();
  history_ = {};
  beforeUndoing_.reset();
}

void Editor::replace(Edit::Kind kind, TextRange range, std::string_view inserted) {
  apply(kind, range, inserted, Selection::at(range.begin + inserted.size()));
}

void Editor::apply(Edit::Kind kind, TextRange range, std::string_view inserted, Selection after) {
  if (buffer_.slice(range) != inserted) {
    history_.record({kind, range.begin, std::string(buffer_.slice(range)), std::string(inserted), selection_, after});
    buffer_.replace(range, inserted);
    beforeUndoing_.reset();
  }
  selection_ = after;
  goalColumn_.reset();
}

}  // namespace spillway::web
