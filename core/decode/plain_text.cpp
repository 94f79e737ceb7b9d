#include "core/decode/plain_text.h"

#include "core/base/typography.h"
#include "core/base/utf8.h"

namespace spillway::decode {

std::string plainTextOf(std::string_view text) {
  constexpr std::u32string_view kQuotes = U"‘’“”";
  std::string plain;
  while (!text.empty()) {
    auto [code, length] = firstCharacter(text);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : length);
    if (code == '\r' || code == U'¶' || isSoftBreak(code)) code = '\n';
    if (isTypesetSpace(code)) code = ' ';
    if (kQuotes.find(code) != kQuotes.npos) code = '"';
    if (!isBreakHint(code)) appendUtf8(plain, code);
  }
  return plain;
}

}  // namespace spillway::decode
