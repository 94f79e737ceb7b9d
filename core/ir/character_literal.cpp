#include "core/ir/character_literal.h"

#include "core/base/utf8.h"

namespace spillway {
namespace {

constexpr std::string_view kControls = {"\0\a\b\t\n\v\f\r", 8};
constexpr std::string_view kControlLetters = "0abtnvfr";

std::optional<char32_t> soleCharacterIn(std::string_view text) {
  if (text.empty() || !isValidUtf8(text)) return std::nullopt;
  const Character first = firstCharacter(text);
  return first.length == text.size() ? std::optional(first.code) : std::nullopt;
}

}  // namespace

std::string characterLiteral(char32_t code) {
  std::string text = "'";
  const size_t control = code < ' ' ? kControls.find(static_cast<char>(code)) : std::string_view::npos;
  if (control == std::string_view::npos) {
    appendUtf8(text, code);
  } else {
    text += {'\\', kControlLetters[control]};
  }
  return text + '\'';
}

std::optional<char32_t> parseCharacter(std::string_view text) {
  if (text.size() < 3 || !text.starts_with('\'') || !text.ends_with('\'')) return soleCharacterIn(text);
  const std::string_view inside = text.substr(1, text.size() - 2);
  if (inside.size() != 2 || inside[0] != '\\') return soleCharacterIn(inside);
  // Bril's own text has no need of these two, but a claim's does.
  if (inside[1] == '\\' || inside[1] == '\'') return static_cast<char32_t>(inside[1]);
  const size_t control = kControlLetters.find(inside[1]);
  return control == std::string_view::npos ? std::nullopt : std::optional(static_cast<char32_t>(kControls[control]));
}

}  // namespace spillway
