#include "core/front/text/places.h"

#include <algorithm>

namespace spillway::front {
namespace {

constexpr bool startsCharacter(char byte) { return (byte & 0xc0) != 0x80; }

uint32_t columnOf(uint32_t offset, std::string_view text) {
  uint32_t column = 1;
  for (; offset > 0 && text[offset - 1] != '\n' && text[offset - 1] != '\r'; --offset)
    column += startsCharacter(text[offset - 1]) ? 1 : 0;
  return column;
}

uint32_t columnsBetween(uint32_t start, uint32_t end, std::string_view text) {
  return static_cast<uint32_t>(std::count_if(text.begin() + start, text.begin() + end, startsCharacter));
}

}  // namespace

void Places::reserve(size_t count) {
  spans_.reserve(count);
  builder_.reservePositions(count);
}

PositionId Places::at(Span span, uint32_t line) {
  uint32_t column = 0;
  if (line != last_.line) {
    column = columnOf(span.offset, text_);
  } else if (span.offset >= lastOffset_) {
    column = last_.column + columnsBetween(lastOffset_, span.offset, text_);
  } else {
    column = last_.column - columnsBetween(span.offset, lastOffset_, text_);
  }
  last_ = {last_.file, line, column};
  lastOffset_ = span.offset;
  spans_.add(span);
  return builder_.at(last_);
}

void report(const program::Problem& problem, Span span, Diagnostics& diagnostics) {
  if (problem.severity == Severity::Error) return diagnostics.error(span, problem.message);
  diagnostics.warn(span, problem.message);
}

}  // namespace spillway::front
