#include "core/front/text/places.h"

#include <algorithm>

namespace spillway::front {
namespace {

uint32_t countCharactersIn(std::string_view text, uint32_t start, uint32_t end) {
  const auto startsCharacter = [](char byte) { return (byte & 0xc0) != 0x80; };
  return static_cast<uint32_t>(std::count_if(text.begin() + start, text.begin() + end, startsCharacter));
}

uint32_t startOfLineWith(uint32_t offset, std::string_view text) {
  while (offset > 0 && text[offset - 1] != '\n' && text[offset - 1] != '\r') --offset;
  return offset;
}

}  // namespace

PositionId Places::at(Span span, uint32_t line) {
  if (line != last_.line) {
    last_ = {last_.file, line, 1};
    lastOffset_ = startOfLineWith(span.offset, text_);
  }
  if (span.offset >= lastOffset_) {
    last_.column += countCharactersIn(text_, lastOffset_, span.offset);
  } else {
    last_.column -= countCharactersIn(text_, span.offset, lastOffset_);
  }
  lastOffset_ = span.offset;
  spans_.add(span);
  return builder_.at(last_);
}

void report(const program::Problem& problem, Span span, Diagnostics& diagnostics) {
  if (problem.severity == Severity::Error) return diagnostics.error(span, problem.message);
  diagnostics.warn(span, problem.message);
}

}  // namespace spillway::front
