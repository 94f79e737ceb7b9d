#include "core/base/line_breaks.h"

#include <algorithm>
#include <string_view>

#include "core/base/typography.h"
#include "core/base/utf8.h"

namespace spillway {
namespace {

size_t lengthOfSoftBreak(std::string_view rest) {
  const Character first = firstCharacter(rest);
  return isSoftBreak(first.code) ? first.length : 0;
}

/// The length of the string that `rest` starts with, or 0 if it is not closed.
size_t lengthOfString(std::string_view rest) {
  for (size_t i = 1; i < rest.size(); i += rest[i] == '\\' ? 2 : 1) {
    if (rest[i] == '"') return i + 1;
  }
  return 0;
}

// A form feed at either end of a line is a page break, which editors do not count as a line.
void appendWithPlainBreaks(std::string& plain, std::string_view line) {
  bool isInComment = false;
  bool hasStrings = true;
  for (std::string_view rest = line; !rest.empty();) {
    const bool isPageBreak = rest.front() == '\f' && (rest.size() == line.size() || rest.size() == 1);
    if (const size_t length = lengthOfSoftBreak(rest); length > 0 && !isPageBreak) {
      plain += '\n';
      rest.remove_prefix(length);
      isInComment = false;
      continue;
    }
    isInComment = isInComment || rest.front() == ';' || rest.front() == '#' || rest.starts_with("//");
    size_t length = 1;
    if (rest.front() == '"' && hasStrings && !isInComment) {
      length = std::max<size_t>(lengthOfString(rest), 1);
      hasStrings = length > 1;
    }
    plain += rest.substr(0, length);
    rest.remove_prefix(length);
  }
}

}  // namespace

std::string withPlainLineBreaks(std::string text) {
  const auto occurs = [&](char32_t softBreak) {
    std::string bytes;
    appendUtf8(bytes, softBreak);
    return text.find(bytes) != std::string::npos;
  };
  if (std::none_of(kSoftBreaks.begin(), kSoftBreaks.end(), occurs)) return text;
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    appendWithPlainBreaks(plain, line);
    plain += rest.substr(line.size(), 1);
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return plain;
}

}  // namespace spillway
