#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/text.h"
#include "core/decode/hex_words.h"

namespace spillway::decode {

/// A word, a number with its sign, or one other character of assembly text.
struct ListingToken {
  std::string_view text;  // of a number, without the sign
  std::optional<uint64_t> number;
  bool isNegative = false;

  bool isWord() const { return !text.empty() && !number && isWordLetter(text[0]); }

  static bool isWordLetter(char letter) {
    const bool isAscii = static_cast<unsigned char>(letter) < 0x80;
    return !isAscii || letter == '_' || letter == '.' || (letter >= '0' && letter <= '9') ||
           ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
  }
};

/// `26`, `0x1a`, `1Ah` or `0b11010`.
inline std::optional<uint64_t> numberInAnyBase(std::string_view word) {
  if (word.empty() || word[0] < '0' || word[0] > '9') return std::nullopt;
  if (word.starts_with("0x") || word.starts_with("0X")) return numberIn(word.substr(2), 16);
  if (word.ends_with('h') || word.ends_with('H')) return numberIn(word.substr(0, word.size() - 1), 16);
  return word.starts_with("0b") ? numberIn(word.substr(2), 2) : numberIn(word, 10);
}

/// Takes the next token off a text. At the end, that is an empty one.
inline ListingToken takeToken(std::string_view& text) {
  const auto firstIn = [](std::string_view rest) {
    rest = withoutLeading(rest, kBlanks);
    const size_t length = std::find_if_not(rest.begin(), rest.end(), ListingToken::isWordLetter) - rest.begin();
    return rest.substr(0, std::max<size_t>(length, 1));
  };
  const auto after = [&](std::string_view piece) { return text.substr(piece.data() + piece.size() - text.data()); };
  ListingToken token{firstIn(text)};
  token.isNegative = token.text == "-" && numberInAnyBase(firstIn(after(token.text)));
  if (token.isNegative) token.text = firstIn(after(token.text));
  token.number = numberInAnyBase(token.text);
  text = after(token.text);
  return token;
}

}  // namespace spillway::decode
