#include "core/front/sir/characters.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <utf8proc.h>

#include "core/base/diagnostic.h"
#include "core/base/utf8.h"

namespace spillway::sir {
namespace {

utf8proc_category_t categoryOf(char32_t code) { return utf8proc_category(static_cast<utf8proc_int32_t>(code)); }

// Words are spelt with their own script's signs too, such as Tibetan's tsheg and Katakana's middle dot. So a sign ends
// a name only in these blocks, which all scripts share. The gap is the two joiners, which Persian and Hindi need.
constexpr std::pair<char32_t, char32_t> kSharedBlocks[] = {
    {0x80, 0xff},     {0x37e, 0x37e},   {0x2000, 0x200b}, {0x200e, 0x20cf},   {0x2189, 0x2bff},   {0x2e00, 0x2e7f},
    {0x3000, 0x3020}, {0xe000, 0xf8ff}, {0xfe00, 0xffff}, {0x1f000, 0x1fbff}, {0xe0000, 0x10ffff}};

/// What a word processor or an input method has made the character from, if anything.
std::string plainFormOf(char32_t code) {
  static constexpr std::pair<char32_t, std::string_view> kLookAlikes[] = {
      {U'→', "->"}, {U'⟶', "->"}, {U'➔', "->"},  {U'➝', "->"}, {U'⇒', "->"}, {U'↦', "->"}, {0xf0e0, "->"}, {U'≤', "<="},
      {U'≥', ">="}, {U'≠', "!="}, {U'∞', "inf"}, {U'、', ","}, {U'。', "."}, {U'∶', ":"},  {0x37e, ";"}};
  constexpr char32_t kFullWidthOffset = U'！' - U'!';
  if (code >= U'！' && code <= U'～') return {static_cast<char>(code - kFullWidthOffset)};
  for (const auto& [lookAlike, plain] : kLookAlikes) {
    if (code == lookAlike) return std::string(plain);
  }
  return "";
}

}  // namespace

bool isUnicodeSpace(char32_t code) {
  const bool hasNoWidth = code == 0x200b || code == 0x2060 || code == 0xfeff;
  return hasNoWidth || (categoryOf(code) == UTF8PROC_CATEGORY_ZS && !isUnicodeLetter(code));
}

bool isUnicodeLetter(char32_t code) {
  const utf8proc_category_t category = categoryOf(code);
  const bool isAlphanumeric = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
  return isAlphanumeric || std::none_of(std::begin(kSharedBlocks), std::end(kSharedBlocks),
                                        [&](const auto& block) { return code >= block.first && code <= block.second; });
}

std::string describeStray(std::string_view character) {
  const char32_t code = firstCharacter(character).code;
  const utf8proc_category_t category = categoryOf(code);
  const std::string shown = inQuotes(character);
  const auto number = static_cast<uint32_t>(code);
  if (const std::string plain = plainFormOf(code); !plain.empty())
    return fmt::format("{} (U+{:04X}) only looks like '{}'; write that instead", shown, number, plain);
  if (category == UTF8PROC_CATEGORY_PI || category == UTF8PROC_CATEGORY_PF || code == U'„' || code == U'‚')
    return shown + " is a typographic quote; write a plain \" instead";
  if (code != '-' && (category == UTF8PROC_CATEGORY_PD || code == U'−'))
    return shown + " is a typographic dash; write a plain - instead";
  if (category == UTF8PROC_CATEGORY_CF) return fmt::format("an invisible character (U+{:04X}); delete it", number);
  if (code == '\'') return "a string is written in double quotes";
  if (code == '`') return "'`' is Markdown's mark for code, and no part of the program; delete it";
  if (code == 0) return "a zero byte; if this file is UTF-16, save it with a byte order mark or as UTF-8";
  if (code == kReplacementCharacter) return "a byte that is not UTF-8; save the file as UTF-8";
  if (character.find_first_of("+-*/%&|^~!") == 0) {
    return fmt::format("unexpected {}; operations are words that come first, as in 'x = add a, b'", shown);
  }
  return fmt::format("unexpected character {} (U+{:04X})", shown, number);
}

}  // namespace spillway::sir
