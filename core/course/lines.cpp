#include "core/course/lines.h"

#include <algorithm>

namespace spillway::course {

std::vector<Line> linesOf(std::string_view text) {
  std::vector<Line> lines;
  for (uint32_t start = 0; start < text.size(); start = lines.back().end) {
    const auto stop = static_cast<uint32_t>(std::min(text.find_first_of("\r\n", start), text.size()));
    const uint32_t lineEnd = text.substr(stop).starts_with("\r\n") ? 2 : 1;
    lines.push_back({{start, stop - start}, stop < text.size() ? stop + lineEnd : stop});
  }
  return lines;
}

std::string_view trimmed(std::string_view text) {
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\xc2\xa0"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

}  // namespace spillway::course
