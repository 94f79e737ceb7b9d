#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>

#include "core/base/line.h"

namespace spillway::program {

/// Says of a text that another compiler wrote which place in that compiler's own source some lines came from.
struct Upstream {
  Line firstLine;    // of ours. They last until the next one's, or the end of the file
  std::string file;  // none if they came from nowhere
  uint32_t line = 0;

  /// `sum.toy:12`
  std::string text() const { return file + ':' + std::to_string(line); }
};

/// Among marks in the order of their lines. Null if nothing says where the line came from.
inline const Upstream* upstreamOf(Line line, std::span<const Upstream> marks) {
  const auto later =
      std::partition_point(marks.begin(), marks.end(), [&](const Upstream& mark) { return mark.firstLine <= line; });
  return later == marks.begin() || later[-1].file.empty() || later[-1].firstLine.file() != line.file() ? nullptr
                                                                                                       : &later[-1];
}

}  // namespace spillway::program
