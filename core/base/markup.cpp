#include "core/base/markup.h"

#include <utility>

#include <utf8proc.h>

#include "core/base/text.h"

namespace spillway {
namespace {

constexpr std::pair<std::string_view, char32_t> kNamedEntities[] = {{"amp", '&'},     {"lt", '<'},     {"gt", '>'},
                                                                    {"quot", '"'},    {"apos", '\''},  {"nbsp", 0x00a0},
                                                                    {"ensp", 0x2002}, {"emsp", 0x2003}};

std::optional<char32_t> codeOfEntity(std::string_view name) {
  for (const auto& [known, code] : kNamedEntities) {
    if (name == known) return code;
  }
  if (!name.starts_with('#')) return std::nullopt;
  const bool isHex = name.starts_with("#x") || name.starts_with("#X");
  const uint64_t number = (isHex ? numberIn(name.substr(2), 16) : numberIn(name.substr(1))).value_or(0);
  const bool isCharacter = number > 0 && number <= INT32_MAX && utf8proc_codepoint_valid(static_cast<int32_t>(number));
  return isCharacter ? std::optional(static_cast<char32_t>(number)) : std::nullopt;
}

}  // namespace

std::string escapedForMarkup(std::string_view text) {
  std::string escaped;
  for (const char character : printable(text)) {
    const bool isSpecial = std::string_view("<>&\"\n\t").find(character) != std::string_view::npos;
    escaped += isSpecial ? "&#" + std::to_string(character) + ";" : std::string(1, character);
  }
  return escaped;
}

std::optional<Character> firstEntity(std::string_view text) {
  constexpr std::string_view kLongest = "&#x10FFFF;";
  const size_t end = text.starts_with('&') ? text.substr(0, kLongest.size()).find(';') : std::string_view::npos;
  if (end == std::string_view::npos) return std::nullopt;
  const std::optional<char32_t> code = codeOfEntity(text.substr(1, end - 1));
  return code ? std::optional(Character{*code, static_cast<uint32_t>(end + 1)}) : std::nullopt;
}

}  // namespace spillway
