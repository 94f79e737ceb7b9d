#include "core/front/sir/upstream_marks.h"

#include <cstdint>
#include <optional>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/front/sir/lexer.h"

namespace spillway::sir {
namespace {

constexpr std::string_view kUpstreamMark = ";@";

// A file's name may have spaces and colons, and a column or a remark may follow the line.
std::optional<program::Upstream> readUpstreamMark(std::string_view place, uint32_t ownLine) {
  constexpr size_t kLongestName = 4096;
  if (place.empty()) return program::Upstream{ownLine};
  for (size_t colon = place.find(':', 1); colon <= kLongestName; colon = place.find(':', colon + 1)) {
    const std::string_view rest = place.substr(colon + 1);
    const std::optional<uint64_t> line = numberIn(rest.substr(0, rest.find_first_of(": \t")));
    if (!line || *line > UINT32_MAX) continue;
    std::string_view file = place.substr(0, colon);
    if (file.size() > 2 && file.starts_with('"') && file.ends_with('"')) file = file.substr(1, file.size() - 2);
    return program::Upstream{ownLine, printable(file), static_cast<uint32_t>(*line)};
  }
  return std::nullopt;
}

}  // namespace

std::vector<program::Upstream> findUpstreamMarks(std::string_view text) {
  std::vector<program::Upstream> marks;
  if (text.find(kUpstreamMark) == std::string_view::npos) return marks;
  Lexer lexer(text);
  uint32_t line = 1;
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    if (token.kind == TokenKind::LineEnd) ++line;
    const std::string_view comment = token.span.of(text);
    if (token.kind != TokenKind::Comment || !comment.starts_with(kUpstreamMark)) continue;
    if (const auto mark = readUpstreamMark(trimmed(comment.substr(kUpstreamMark.size())), line)) marks.push_back(*mark);
  }
  return marks;
}

}  // namespace spillway::sir
