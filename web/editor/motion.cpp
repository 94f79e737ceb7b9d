#include "web/editor/motion.h"

#include <algorithm>
#include <cctype>

#include "web/editor/characters.h"

namespace spillway::web {
namespace {

enum class ByteClass { Blank, Newline, Word, Punctuation };

// Every byte of a character beyond ASCII counts as part of a word, so no run ends inside a character.
ByteClass classOf(char byte) {
  if (byte == '\n') return ByteClass::Newline;
  if (byte == ' ' || byte == '\t') return ByteClass::Blank;
  const auto code = static_cast<unsigned char>(byte);
  return code >= 0x80 || std::isalnum(code) || byte == '_' ? ByteClass::Word : ByteClass::Punctuation;
}

size_t skipLeft(std::string_view text, size_t offset, ByteClass skipped) {
  while (offset > 0 && classOf(text[offset - 1]) == skipped) --offset;
  return offset;
}

size_t skipRight(std::string_view text, size_t offset, ByteClass skipped) {
  while (offset < text.size() && classOf(text[offset]) == skipped) ++offset;
  return offset;
}

size_t wordLeft(std::string_view text, size_t offset) {
  if (offset > 0 && text[offset - 1] == '\n') return offset - 1;
  offset = skipLeft(text, offset, ByteClass::Blank);
  if (offset == 0 || text[offset - 1] == '\n') return offset;
  return skipLeft(text, offset, classOf(text[offset - 1]));
}

size_t wordRight(std::string_view text, size_t offset) {
  if (offset < text.size() && text[offset] == '\n') return offset + 1;
  offset = skipRight(text, offset, ByteClass::Blank);
  if (offset == text.size() || text[offset] == '\n') return offset;
  return skipRight(text, offset, classOf(text[offset]));
}

// Goes to the line's first word, and from there to its very start.
size_t lineStart(const TextBuffer& buffer, size_t offset) {
  const TextRange line = buffer.lineRange(buffer.lineAt(offset));
  const size_t firstWord = line.begin + indentationOf(buffer.slice(line)).size();
  return offset == firstWord ? line.begin : firstWord;
}

}  // namespace

size_t destination(const TextBuffer& buffer, size_t offset, Motion motion) {
  const std::string_view text = buffer.text();
  switch (motion) {
    case Motion::Left:
      return offset == 0 ? offset : previousCharacter(text, offset);
    case Motion::Right:
      return offset == text.size() ? offset : offset + characterAt(text, offset).length;
    case Motion::WordLeft:
      return wordLeft(text, offset);
    case Motion::WordRight:
      return wordRight(text, offset);
    case Motion::LineStart:
      return lineStart(buffer, offset);
    case Motion::LineEnd:
      return buffer.lineRange(buffer.lineAt(offset)).end;
    case Motion::TextStart:
      return 0;
    case Motion::TextEnd:
      return text.size();
  }
  return offset;
}

TextRange wordAround(const TextBuffer& buffer, size_t offset) {
  const std::string_view text = buffer.text();
  const ByteClass before = offset > 0 ? classOf(text[offset - 1]) : ByteClass::Newline;
  const ByteClass after = offset < text.size() ? classOf(text[offset]) : ByteClass::Newline;
  const ByteClass chosen = before == ByteClass::Word || after == ByteClass::Newline ? before : after;
  if (chosen == ByteClass::Newline) return {offset, offset};
  return {skipLeft(text, offset, chosen), skipRight(text, offset, chosen)};
}

TextRange lineAround(const TextBuffer& buffer, size_t offset) {
  const TextRange line = buffer.lineRange(buffer.lineAt(offset));
  return {line.begin, std::min(line.end + 1, buffer.text().size())};
}

std::string_view indentationOf(std::string_view line) { return line.substr(0, skipRight(line, 0, ByteClass::Blank)); }

}  // namespace spillway::web
