#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/line.h"

namespace spillway {

/// One decision of the optimiser's, on the line that it is about.
struct Remark {
  std::string_view pass;
  Line line;
  std::string text;  // "not inlined: size 512, budget 300"

  bool operator==(const Remark&) const = default;
};

}  // namespace spillway
