#include "shell/io/ending.h"

#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/engines/arrays.h"
#include "core/engines/violations.h"
#include "shell/io/terminal.h"

namespace spillway::shell {
namespace {

// On standard error, so that a script finds nothing but the program's own output and result.
void printCounters(const Counters& counters) {
  if (counters == Counters{}) return;
  std::vector<std::string> allocations;
  std::vector<std::string> others;
  for (size_t i = 0; i < counters.size(); ++i) {
    std::vector<std::string>& group = kAllocations.contains(static_cast<Counter>(i)) ? allocations : others;
    group.push_back(fmt::format("{} {}", kCounterNames[i], counters[i]));
  }
  printError(fmt::format("counters: {} {} ({}), {}\n", kAllocations.name, kAllocations.totalOf(counters),
                         fmt::join(allocations, ", "), fmt::join(others, ", ")));
}

void printChangedArrays(const Compilation& compilation, const Call& call, const Outcome& outcome) {
  for (const ArrayAfterCall& array : arraysAfter(compilation, call, outcome)) {
    if (array.hasChanged) printError(fmt::format("{} is now {}\n", array.parameter, textOf(array.contents)));
  }
}

}  // namespace

void printEnding(const Compilation& compilation, const Call& call, const Outcome& outcome, double timeoutSeconds) {
  const std::optional<std::string> result = resultText(compilation, call, outcome);
  if (result && !outcome.hasExited) print(*result + '\n');
  printChangedArrays(compilation, call, outcome);
  printCounters(outcome.counters);
  if (outcome.status == Status::Returned && !outcome.hasExited) return;
  const std::string limit = outcome.status == Status::TimedOut && outcome.message.empty()
                                ? fmt::format(" of {} s, which --timeout changes", timeoutSeconds)
                                : "";
  printError(
      fmt::format("spillway: {} {}{}\n", describe(compilation, call), describe(compilation, call, outcome), limit));
}

void printViolations(const Compilation& compilation, const Outcome& outcome) {
  for (const Violation& violation : outcome.violations) {
    const Line line = lineOf(compilation, violation);
    printError(fmt::format("{}:{}: {} {}\n", printable(compilation.program().files[line.file()]), line.number(),
                           painted(fmt::format("{}:", nameOf(violation.rule)), Colour::Yellow, stderr),
                           printable(messageFor(compilation, violation))));
  }
}

ExitStatus exitStatusOf(const Outcome& outcome) {
  if (outcome.status == Status::Fault) return ExitStatus::InternalFault;
  if (outcome.hasExited && static_cast<uint32_t>(outcome.value) != 0) return ExitStatus::Failed;
  return outcome.status == Status::Returned ? ExitStatus::Success : ExitStatus::Failed;
}

}  // namespace spillway::shell
