#include "core/base/utf8.h"

#include <algorithm>
#include <array>
#include <bit>

namespace spillway {
namespace {

constexpr bool isSurrogate(char32_t code) { return code >= 0xd800 && code <= 0xdfff; }
constexpr bool isHighSurrogate(char32_t code) { return code >= 0xd800 && code <= 0xdbff; }
constexpr bool isLowSurrogate(char32_t code) { return code >= 0xdc00 && code <= 0xdfff; }

constexpr uint32_t encodedLength(char32_t code) {
  if (code < 0x80) return 1;
  if (code < 0x800) return 2;
  return code < 0x10000 ? 3 : 4;
}

std::string decodeUtf16(std::string_view bytes, bool bigEndian) {
  const auto unitAt = [&](size_t offset) -> char32_t {
    if (offset + 1 >= bytes.size()) return kReplacementCharacter;
    const auto first = static_cast<uint8_t>(bytes[offset]);
    const auto second = static_cast<uint8_t>(bytes[offset + 1]);
    return bigEndian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (size_t offset = 0; offset < bytes.size(); offset += 2) {
    char32_t code = unitAt(offset);
    if (isHighSurrogate(code) && isLowSurrogate(unitAt(offset + 2))) {
      offset += 2;
      code = 0x10000 + ((code & 0x3ff) << 10 | (unitAt(offset) & 0x3ff));
    }
    appendUtf8(text, isSurrogate(code) ? kReplacementCharacter : code);
  }
  return text;
}

constexpr bool isControl(char32_t code) {
  if (code == '\t' || code == '\n') return false;
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || code == 0xfffe || code == 0xffff;
}

}  // namespace

Character firstCharacter(std::string_view text) {
  constexpr Character kInvalid = {kReplacementCharacter, 1};
  const auto lead = static_cast<uint8_t>(text.front());
  if (lead < 0x80) return {lead, 1};
  const auto length = static_cast<uint32_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > text.size()) return kInvalid;
  char32_t code = lead & (0x7f >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return kInvalid;
    code = code << 6 | (byte & 0x3f);
  }
  if (encodedLength(code) != length || isSurrogate(code) || code > 0x10ffff) return kInvalid;
  return {code, length};
}

void appendUtf8(std::string& text, char32_t code) {
  static constexpr std::array<uint8_t, 4> kLeads = {0, 0xc0, 0xe0, 0xf0};
  uint32_t following = encodedLength(code) - 1;
  text += static_cast<char>(kLeads[following] | code >> (6 * following));
  while (following-- > 0) text += static_cast<char>(0x80 | (code >> (6 * following) & 0x3f));
}

size_t countCharacters(std::string_view text) {
  size_t count = 0;
  for (; !text.empty(); text.remove_prefix(firstCharacter(text).length)) ++count;
  return count;
}

std::string decodeText(std::string bytes) {
  if (bytes.starts_with("\xff\xfe")) return decodeUtf16(std::string_view(bytes).substr(2), false);
  if (bytes.starts_with("\xfe\xff")) return decodeUtf16(std::string_view(bytes).substr(2), true);
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  return bytes;
}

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
