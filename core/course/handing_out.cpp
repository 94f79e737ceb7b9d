#include "core/course/handing_out.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/course/lesson.h"
#include "core/engines/call_text.h"

namespace spillway::course {
namespace {

/// The numbers of the lines that were removed, in order.
std::vector<uint64_t> numberRemovedLines(std::string_view source, const Abridged& abridged) {
  std::vector<uint64_t> numbers;
  std::string_view rest = source;
  uint64_t number = 1;
  for (const Span line : abridged.removed) {
    for (; source.size() - rest.size() < line.offset; ++number) takeLine(rest);
    numbers.push_back(number);
  }
  return numbers;
}

std::string shiftedBreakpoints(std::string_view breakpoints, const std::vector<uint64_t>& removedLines) {
  std::vector<std::string> places = splitAtCommas(breakpoints);
  for (std::string& place : places) {
    const std::optional<uint64_t> line = numberIn(place);
    if (!line) continue;
    const auto above = std::lower_bound(removedLines.begin(), removedLines.end(), *line) - removedLines.begin();
    place = std::to_string(*line - static_cast<uint64_t>(above));
  }
  return fmt::format("{}", fmt::join(places, ","));
}

std::string shiftedOffset(std::string_view digits, const Abridged& abridged) {
  const std::optional<uint64_t> offset = numberIn(digits);
  if (!offset) return std::string(digits);
  uint64_t shifted = *offset;
  for (const Span line : abridged.removed) {
    if (line.offset < *offset) shifted -= std::min<uint64_t>(line.end(), *offset) - line.offset;
  }
  return std::to_string(shifted);
}

void replaceSource(Link& link, Abridged abridged) {
  if (abridged.removed.empty()) return;
  const std::vector<uint64_t> removedLines = numberRemovedLines(link.source, abridged);
  for (auto& [key, value] : link.view) {
    if (key == "break") value = shiftedBreakpoints(value, removedLines);
    if (key == "caret" || key == "anchor") value = shiftedOffset(value, abridged);
  }
  link.source = std::move(abridged.text);
}

}  // namespace

void leaveOutSolution(Link& link) { replaceSource(link, abridge(link.source, {Part::Solution})); }

std::string holdBackSpoilers(Link& link) {
  Abridged abridged = abridge(link.source, {Part::Answer, Part::Hint});
  std::string spoilers;
  for (const Span line : abridged.removed) spoilers += line.of(link.source);
  replaceSource(link, std::move(abridged));
  return spoilers;
}

std::string withSpoilers(std::string source, std::string_view spoilers) {
  if (!spoilers.empty() && !source.ends_with('\n')) source += '\n';
  return source.append(spoilers);
}

}  // namespace spillway::course
