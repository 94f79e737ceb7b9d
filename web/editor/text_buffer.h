#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spillway::web {

/// The bytes from `begin` up to `end`.
struct TextRange {
  size_t begin = 0;
  size_t end = 0;

  size_t size() const { return end - begin; }
  bool empty() const { return begin == end; }
  bool operator==(const TextRange&) const = default;
};

/// Text and the index of its lines, which count from 0. It is one string, because the compiler reads all of it after
/// every edit anyway.
class TextBuffer {
 public:
  const std::string& text() const { return text_; }
  std::string_view slice(TextRange range) const { return std::string_view(text_).substr(range.begin, range.size()); }

  size_t lineCount() const { return lineStarts_.size(); }
  size_t lineAt(size_t offset) const;
  /// Without the line's newline.
  TextRange lineRange(size_t line) const;
  std::string_view line(size_t line) const { return slice(lineRange(line)); }
  size_t columnAt(size_t offset) const;
  size_t widestLine() const { return widestLine_; }

  /// Changes with every edit, to one that no other text has had.
  uint64_t revision() const { return revision_; }

  void replace(TextRange range, std::string_view text);

 private:
  void indexLines(TextRange replaced, std::string_view text);

  std::string text_;
  std::vector<size_t> lineStarts_{0};
  std::vector<size_t> lineWidths_{0};
  size_t widestLine_ = 0;
  uint64_t revision_ = 0;
};

/// Turns CRLF and CR into LF, so that the editor's lines are the compiler's.
std::string withUnixLineEnds(std::string_view text);

}  // namespace spillway::web
