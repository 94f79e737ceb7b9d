#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/result.h"

namespace spillway::claims {

/// A regular expression for one line. The C library matches it. The page has another library than the command line, so
/// only that part of POSIX's extended syntax is let through which means the same to both, and which neither can be
/// made to take long over.
class LinePattern {
 public:
  static Result<LinePattern> read(std::string_view written);

  /// Those that have a match. It fails for a text that is too long.
  Result<std::vector<std::string_view>> linesIn(std::string_view text) const;

 private:
  explicit LinePattern(std::string posix) : posix_(std::move(posix)) {}

  std::string posix_;
};

}  // namespace spillway::claims
