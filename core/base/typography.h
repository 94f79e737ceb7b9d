#pragma once

#include <string_view>

/// What slides, mail programs and word processors put into a text that passes through them.
namespace spillway {

/// Each shows as a new line, though it is no newline.
constexpr std::u32string_view kSoftBreaks = U"\v\f\u0085\u2028\u2029";

constexpr bool isSoftBreak(char32_t code) { return kSoftBreaks.find(code) != std::u32string_view::npos; }

/// A space of another width, or one at which no line may break.
constexpr bool isTypesetSpace(char32_t code) {
  return std::u32string_view(U"\u00a0\u2002\u2003\u2007\u2009\u202f\u3000").find(code) != std::u32string_view::npos;
}

/// It only says where a line may or may not break.
constexpr bool isBreakHint(char32_t code) {
  return std::u32string_view(U"\u00ad\u200b\u2060\ufeff").find(code) != std::u32string_view::npos;
}

}  // namespace spillway
