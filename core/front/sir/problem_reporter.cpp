#include "core/front/sir/problem_reporter.h"

#include <cstdint>

#include "core/base/text.h"
#include "core/front/sir/lexer.h"

namespace spillway::sir {

Span ProblemReporter::spanAt(const program::Position& position) {
  if (lines_.empty()) lines_ = linesOf(text_);
  const std::string_view rest = lines_[position.line - 1].substr(position.column - 1);
  Lexer lexer(rest);
  Span word = lexer.next().span;
  if (word.of(rest) == "@") word = word.through(lexer.next().span);
  return {static_cast<uint32_t>(rest.data() - text_.data()), word.end()};
}

void ProblemReporter::report(const program::Problem& problem, Span span) {
  if (problem.severity == Severity::Error) return diagnostics_.error(span, problem.message);
  diagnostics_.warn(span, problem.message);
}

void ProblemReporter::reportAll(const std::vector<program::Problem>& problems, const program::Draft& draft) {
  for (const program::Problem& problem : problems) report(problem, spanAt(draft.positions[problem.place.position]));
}

}  // namespace spillway::sir
