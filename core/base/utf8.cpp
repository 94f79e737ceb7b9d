#include "core/base/utf8.h"

#include <iterator>
#include <utility>

#include <utf8/unchecked.h>
#include <utf8proc.h>

#include "core/base/line_breaks.h"

namespace spillway {
namespace {

constexpr bool isHighSurrogate(char16_t unit) { return (unit & 0xfc00) == 0xd800; }
constexpr bool isLowSurrogate(char16_t unit) { return (unit & 0xfc00) == 0xdc00; }

// Without exceptions the library trusts its input, and half a pair would swallow what follows it, even a line's end.
void replaceLoneSurrogates(std::u16string& units) {
  for (size_t i = 0; i < units.size(); ++i) {
    if (isHighSurrogate(units[i]) && isLowSurrogate(units[i + 1])) {
      ++i;
    } else if (isHighSurrogate(units[i]) || isLowSurrogate(units[i])) {
      units[i] = kReplacementCharacter;
    }
  }
}

std::string decodeUtf16(std::string_view bytes, bool isBigEndian) {
  std::u16string units((bytes.size() + 1) / 2, kReplacementCharacter);
  for (size_t i = 0; i < bytes.size() / 2; ++i) {
    const auto first = static_cast<uint8_t>(bytes[2 * i]);
    const auto second = static_cast<uint8_t>(bytes[2 * i + 1]);
    units[i] = static_cast<char16_t>(isBigEndian ? first << 8 | second : second << 8 | first);
  }
  replaceLoneSurrogates(units);
  std::string text;
  utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  return text;
}

std::string asUtf8(std::string bytes) {
  if (bytes.starts_with("\xff\xfe")) return decodeUtf16(std::string_view(bytes).substr(2), false);
  if (bytes.starts_with("\xfe\xff")) return decodeUtf16(std::string_view(bytes).substr(2), true);
  if (utf8::starts_with_bom(bytes)) bytes.erase(0, std::size(utf8::bom));
  return bytes;
}

constexpr bool isControl(char32_t code) {
  if (code == '\t' || code == '\n') return false;
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0xfffe || code == 0xffff;
}

}  // namespace

Character firstCharacter(std::string_view text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t length =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  if (length <= 0) return {kReplacementCharacter, 1};
  return {static_cast<char32_t>(code), static_cast<uint32_t>(length)};
}

size_t startOfCharacter(std::string_view text, size_t offset) {
  const size_t earliest = offset - std::min<size_t>(offset, 3);
  while (offset > earliest && offset < text.size() && (text[offset] & 0xc0) == 0x80) --offset;
  return offset;
}

void appendUtf8(std::string& text, char32_t code) { utf8::unchecked::append(code, std::back_inserter(text)); }

bool isValidUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

size_t countCharacters(std::string_view text) {
  size_t count = 0;
  for (; !text.empty(); text.remove_prefix(firstCharacter(text).length)) ++count;
  return count;
}

size_t cellsOf(char32_t code) {
  return isControl(code) || code < 0x80 ? 1 : utf8proc_charwidth(static_cast<utf8proc_int32_t>(code));
}

size_t cellsOf(std::string_view text) {
  size_t cells = 0;
  for (; !text.empty(); text.remove_prefix(firstCharacter(text).length)) cells += cellsOf(firstCharacter(text).code);
  return cells;
}

bool hasRightToLeft(std::string_view text) {
  while (!text.empty()) {
    const Character character = firstCharacter(text);
    const auto direction = utf8proc_get_property(static_cast<utf8proc_int32_t>(character.code))->bidi_class;
    if (direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL) return true;
    text.remove_prefix(character.length);
  }
  return false;
}

std::string decodeText(std::string bytes) { return withPlainLineBreaks(asUtf8(std::move(bytes))); }

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const Character character = firstCharacter(text);
    appendUtf8(result, isControl(character.code) ? kReplacementCharacter : character.code);
    text.remove_prefix(character.length);
  }
  return result;
}

}  // namespace spillway
