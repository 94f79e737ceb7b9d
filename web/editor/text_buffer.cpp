#include "web/editor/text_buffer.h"

#include <algorithm>

#include "web/editor/characters.h"

namespace spillway::web {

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
  indexLines();
  ++revision_;
}

void TextBuffer::indexLines() {
  lineStarts_.assign(1, 0);
  for (size_t at = text_.find('\n'); at != std::string::npos; at = text_.find('\n', at + 1)) {
    lineStarts_.push_back(at + 1);
  }
  widestLine_ = 0;
  for (size_t index = 0; index < lineCount(); ++index) widestLine_ = std::max(widestLine_, widthInCells(line(index)));
}

std::string withUnixLineEnds(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  char previous = 0;
  for (const char byte : text) {
    if (byte != '\n' || previous != '\r') result += byte == '\r' ? '\n' : byte;
    previous = byte;
  }
  return result;
}

}  // namespace spillway::web
