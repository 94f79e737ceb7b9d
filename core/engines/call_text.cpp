#include "core/engines/call_text.h"

#include "core/base/text.h"

namespace spillway {
namespace {

/// Where the quote at `start` is closed; or `start`, if it never is.
size_t endOfQuotation(std::string_view text, size_t start) {
  for (size_t at = start + 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text[start]) return at;
  }
  return start;
}

}  // namespace

Result<Call> parseCallText(const Compilation& compilation, std::string_view text) {
  text = trimmed(text);
  const size_t open = text.find('(');
  if (open == std::string_view::npos || !text.ends_with(')')) return Failure{"write a call, such as f(1, 2)"};
  const std::string_view arguments = text.substr(open + 1, text.size() - open - 2);
  return parseCall(compilation, trimmed(text.substr(0, open)), splitAtCommas(arguments));
}

std::vector<std::string> splitAtCommas(std::string_view text) {
  std::vector<std::string> parts;
  if (trimmed(text).empty()) return parts;
  size_t start = 0;
  bool isInBrackets = false;
  for (size_t end = 0; end < text.size(); ++end) {
    if (text[end] == '"' || text[end] == '\'') end = endOfQuotation(text, end);
    if (text[end] == '[' || text[end] == ']') isInBrackets = text[end] == '[';
    if (text[end] != ',' || isInBrackets) continue;
    parts.emplace_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  parts.emplace_back(trimmed(text.substr(start)));
  return parts;
}

}  // namespace spillway
