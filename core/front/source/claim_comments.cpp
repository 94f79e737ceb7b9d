#include "core/front/source/claim_comments.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"

namespace spillway::front {

std::optional<std::string_view> claimIn(std::string_view line, Language language) {
  const std::string_view mark = infoOf(language).claimMark;
  std::string_view rest = withoutLeading(line, " \t");
  if (mark.empty() || !rest.starts_with(mark)) return std::nullopt;
  rest.remove_prefix(mark.size());
  // A rule of colons or a smiley is a comment like any other.
  const char first = rest.empty() ? ' ' : asciiLower(rest.front());
  const bool isMeant = first == ' ' || first == '\t' || first == ';' || (first >= 'a' && first <= 'z');
  return isMeant ? std::optional(rest) : std::nullopt;
}

std::string claimsOf(std::string_view text, Language language) {
  std::string claims(text);
  if (language == Language::Sir) return claims;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = takeLine(rest);
    const size_t others = line.size() - claimIn(line, language).value_or("").size();
    std::fill_n(claims.begin() + (line.data() - text.data()), others, ' ');
  }
  return claims;
}

std::string asClaimComment(std::string_view line, Language language) {
  return language == Language::Sir ? std::string(line) : fmt::format("{} {}", infoOf(language).claimMark, line);
}

}  // namespace spillway::front
