#include "web/editor/text_buffer.h"

#include <algorithm>
#include <utility>

#include "core/base/line_breaks.h"
#include "web/editor/characters.h"
#include "web/editor/revision.h"

namespace spillway::web {
namespace {

// Puts `others` in place of the items from `first` to `last`, both included.
void splice(std::vector<size_t>& items, size_t first, size_t last, const std::vector<size_t>& others) {
  const auto at =
      items.erase(items.begin() + static_cast<ptrdiff_t>(first), items.begin() + static_cast<ptrdiff_t>(last + 1));
  items.insert(at, others.begin(), others.end());
}

}  // namespace

size_t TextBuffer::lineAt(size_t offset) const {
  return std::upper_bound(lineStarts_.begin(), lineStarts_.end(), offset) - lineStarts_.begin() - 1;
}

TextRange TextBuffer::lineRange(size_t line) const {
  const bool isLast = line + 1 == lineCount();
  return {lineStarts_[line], isLast ? text_.size() : lineStarts_[line + 1] - 1};
}

size_t TextBuffer::columnAt(size_t offset) const { return widthInCells(slice({lineStarts_[lineAt(offset)], offset})); }

void TextBuffer::replace(TextRange range, std::string_view text) {
  text_.replace(range.begin, range.size(), text);
  indexLines(range, text);
  revision_ = freshRevision();
}

// Only the lines that the edit touched are read, so that a key in a long text stays quick.
void TextBuffer::indexLines(TextRange replaced, std::string_view text) {
  const size_t first = lineAt(replaced.begin);
  const size_t last = lineAt(replaced.end);
  for (size_t index = last + 1; index < lineCount(); ++index) lineStarts_[index] += text.size() - replaced.size();

  std::vector<size_t> starts{lineStarts_[first]};
  for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) {
    starts.push_back(replaced.begin + at + 1);
  }
  splice(lineStarts_, first, last, starts);

  std::vector<size_t> widths(starts.size());
  for (size_t index = 0; index < widths.size(); ++index) widths[index] = widthInCells(line(first + index));
  splice(lineWidths_, first, last, widths);
  widestLine_ = *std::max_element(lineWidths_.begin(), lineWidths_.end());
}

std::string withUnixLineEnds(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  char previous = 0;
  for (const char byte : text) {
    if (byte != '\n' || previous != '\r') result += byte == '\r' ? '\n' : byte;
    previous = byte;
  }
  return withPlainLineBreaks(std::move(result));
}

}  // namespace spillway::web
