#include "core/front/source/problem_reporter.h"

#include <algorithm>
#include <cstdint>

#include "core/base/text.h"

namespace spillway::front {

Span ProblemReporter::spanAt(const program::Position& position) {
  if (lines_.empty()) lines_ = linesOf(text_);
  if (position.line == 0 || position.line > lines_.size()) return {};
  const std::string_view line = lines_[position.line - 1];
  const std::string_view rest = withoutLeading(line.substr(std::max(position.column, 1U) - 1), " \t");
  const size_t length = std::min(rest.find_first_of(" \t,:;=@()[]{}", 1), rest.size());
  return {static_cast<uint32_t>(rest.data() - text_.data()), static_cast<uint32_t>(length)};
}

void ProblemReporter::report(const program::Problem& problem, Span span) {
  if (problem.severity == Severity::Error) return diagnostics_.error(span, problem.message);
  diagnostics_.warn(span, problem.message);
}

}  // namespace spillway::front
