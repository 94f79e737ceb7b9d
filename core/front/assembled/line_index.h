#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/base/text.h"

namespace spillway::assembled {

/// Finds where the spans of a text start. Lines and columns count from 1.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text) {
    for (std::string_view rest = text; !rest.empty();) {
      takeLine(rest);
      if (!rest.empty()) starts_.push_back(static_cast<uint32_t>(text.size() - rest.size()));
    }
  }

  uint32_t lineOf(Span span) const {
    return static_cast<uint32_t>(std::upper_bound(starts_.begin(), starts_.end(), span.offset) - starts_.begin());
  }
  uint32_t columnOf(Span span) const { return span.offset - starts_[lineOf(span) - 1] + 1; }

 private:
  std::vector<uint32_t> starts_ = {0};
};

}  // namespace spillway::assembled
