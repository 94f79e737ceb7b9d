#include "web/workspace/run_keys.h"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/engines/call_text.h"
#include "web/document/line_keys.h"
#include "web/document/subject_text.h"

namespace spillway::web {
namespace {

// More than anyone sets by hand. It bounds the work that a made-up link can cause.
constexpr size_t kMostBreakpoints = 256;

std::string breakpointsText(const Breakpoints& breakpoints, const Document& document) {
  std::vector<std::string> parts;
  for (const Line line : breakpoints.lines()) parts.push_back(keyOf(line, document.listed()->sources()));
  for (const auto [function, index] : breakpoints.instructions())
    parts.push_back(subjectText(document.listing(), function, index));
  return fmt::format("{}", fmt::join(parts, ","));
}

void readBreakpoints(std::string_view text, Runner& run, const Document& document) {
  std::vector<std::string> parts = splitAtCommas(text);
  parts.resize(std::min(parts.size(), kMostBreakpoints));
  std::vector<Line> lines;
  for (const std::string& part : parts) {
    if (const std::optional<Line> line = lineWithKey(part, document.listed()->sources())) {
      lines.push_back(*line);
    } else if (const auto instruction = parseInstruction(part, document)) {
      run.toggleBreakpoint(*instruction);
    }
  }
  run.setBreakpoints(lines);
}

}  // namespace

void writeRunKeys(ViewKeys& keys, const Runner& run, const Document& document) {
  if (run.isUnderWay()) keys.emplace_back("run", run.runningCall());
  if (!run.isUnderWay() && !run.input().empty()) keys.emplace_back("stdin", run.input());
  if (!document.hasCode()) return;
  if (const DebugSession* session = run.session()) {
    keys.emplace_back("step", std::to_string(session->intendedStep()));
    if (const std::optional<size_t> stop = session->intendedStop()) keys.emplace_back("stop", std::to_string(*stop));
  }
  std::string breakpoints = breakpointsText(run.breakpoints(), document);
  if (!breakpoints.empty()) keys.emplace_back("break", std::move(breakpoints));
}

void readRunKeys(const Link& link, Runner& run, const Document& document) {
  if (document.hasCode()) readBreakpoints(link["break"], run, document);
  if (!link["stdin"].empty()) run.setInput(printable(link["stdin"]));
  if (link["run"].empty()) return;
  if (!document.hasCode()) return run.postpone(printable(link["run"]));
  if (!run.start(link["run"])) return;
  std::optional<size_t> stop;
  if (const std::optional<uint64_t> number = numberIn(link["stop"])) stop = std::min<uint64_t>(*number, SIZE_MAX);
  run.steer().seek(numberIn(link["step"]).value_or(0), stop);
  run.announceArrival();
}

}  // namespace spillway::web
