#include "core/claims/text_difference.h"

#include <algorithm>

#include <fmt/format.h>
#include <utf8proc.h>

#include "core/base/utf8.h"
#include "core/ir/literal.h"

namespace spillway {
namespace {

std::string wordsForCharacter(std::string_view text) {
  const auto [code, length] = firstCharacter(text);
  if (code == ' ') return "a plain space";
  if (code == 0xa0 || code == 0x202f) return "a no-break space";
  if (code == '\n' || code == '\t') return code == '\n' ? "a new line" : "a tab";
  switch (utf8proc_category(static_cast<utf8proc_int32_t>(code))) {
    case UTF8PROC_CATEGORY_ZS:
      return "a special space";
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
      return "an invisible character";
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_ME:
      return "a combining mark";
    default:
      return fmt::format("'{}'", text.substr(0, length));
  }
}

std::string describeFirstCharacter(std::string_view text) {
  if (text.empty()) return "nothing more";
  const auto [code, length] = firstCharacter(text);
  if (code == kReplacementCharacter && length == 1)
    return fmt::format("the byte {:#04x}", static_cast<uint8_t>(text[0]));
  return fmt::format("{} (U+{:04X})", wordsForCharacter(text), static_cast<uint32_t>(code));
}

/// Whether a text starts with something that shows as what it is, in any font.
bool startsPlainly(std::string_view text) {
  return text.empty() || text[0] == '\n' || text[0] == '\t' || (text[0] >= ' ' && text[0] <= '~');
}

bool couldLookAlike(std::string_view one, std::string_view other) {
  const auto bothStartWithOneOf = [&](std::string_view twins) {
    return one.substr(0, 1).find_first_of(twins) == 0 && other.substr(0, 1).find_first_of(twins) == 0;
  };
  return !startsPlainly(one) || !startsPlainly(other) || bothStartWithOneOf("0O") || bothStartWithOneOf("1lI|");
}

}  // namespace

std::string excerptOf(std::string_view text, size_t focus) {
  constexpr size_t kContext = 80;
  const size_t start = startOfCharacter(text, focus - std::min(focus, kContext));
  const size_t end = startOfCharacter(text, std::min(start + 2 * kContext, text.size()));
  return fmt::format("{}{}{}", start > 0 ? "..." : "", printable(stringLiteral(text.substr(start, end - start))),
                     end < text.size() ? "..." : "");
}

std::string describeOtherOutput(std::string_view expected, std::string_view printed) {
  const size_t firstUnlike =
      std::mismatch(expected.begin(), expected.end(), printed.begin(), printed.end()).first - expected.begin();
  const size_t at = std::min(startOfCharacter(expected, firstUnlike), startOfCharacter(printed, firstUnlike));
  std::string message =
      fmt::format("expected it to print {}, but it printed {}", excerptOf(expected, at), excerptOf(printed, at));
  if (!couldLookAlike(expected.substr(at), printed.substr(at))) return message;
  return message + fmt::format(": at character {}, the test has {} and the output has {}",
                               countCharacters(expected.substr(0, at)) + 1, describeFirstCharacter(expected.substr(at)),
                               describeFirstCharacter(printed.substr(at)));
}

}  // namespace spillway
