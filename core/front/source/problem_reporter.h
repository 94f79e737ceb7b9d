#pragma once

#include <string_view>
#include <vector>

#include "core/base/diagnostic.h"
#include "core/program/problems.h"

namespace spillway::front {

/// Turns what the Builder or the compiler says of a position in one file into a diagnostic about the text there.
class ProblemReporter {
 public:
  ProblemReporter(std::string_view text, Diagnostics& diagnostics) : text_(text), diagnostics_(diagnostics) {}

  /// The word at a position. Few are ever asked for, so it is found again and not kept.
  Span spanAt(const program::Position& position);

  void report(const program::Problem& problem, Span span);

 private:
  std::string_view text_;
  std::vector<std::string_view> lines_;  // from the first question on
  Diagnostics& diagnostics_;
};

}  // namespace spillway::front
