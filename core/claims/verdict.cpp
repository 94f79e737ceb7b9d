#include "core/claims/verdict.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/claims/avoidance.h"
#include "core/claims/endings.h"
#include "core/claims/search.h"
#include "core/claims/text_difference.h"
#include "core/engines/arrays.h"

namespace spillway {
namespace {

using claims::Expectation;
using claims::Metric;
using claims::Relation;

Verdict failed(std::string message) { return {Verdict::Is::Failed, std::move(message)}; }

Verdict judgeBound(std::string_view name, int64_t value, claims::Bound bound) {
  if (holds(value, bound)) return {};
  return failed(fmt::format("expected {} {} {}, but it is {}", name,
                            claims::kRelationNames[static_cast<size_t>(bound.relation)], bound.value, value));
}

// A statement of the interpreter's would count as one step, and so be cheaper than its instructions.
Verdict judgeSteps(const Steps& steps, claims::Bound bound) {
  if (steps.interpreted == 0) return judgeBound("steps", static_cast<int64_t>(steps.all), bound);
  return failed(fmt::format("expected steps {} {}, but it left compiled code, and the interpreter ran {}",
                            claims::kRelationNames[static_cast<size_t>(bound.relation)], bound.value,
                            counted(steps.interpreted, "statement")));
}

uint32_t measure(const Compilation& compilation, FunctionId id, Metric metric) {
  const object::Function& function = compilation.function(id);
  switch (metric) {
    case Metric::FrameSize:
      return function.frame.size;
    case Metric::TotalFrameSize:
      return function.frame.totalSize;
    case Metric::OutgoingSize:
      return function.frame.outgoingSize;
    case Metric::SpillSlots:
      return function.frame.spillSlotCount;
    case Metric::CodeSize:
      return static_cast<uint32_t>(function.code.size());
    case Metric::NodeSize:
      break;
  }
  return compilation.nodeSizeOf(id);
}

Verdict judgeSearch(const Compilation& compilation, const Expectation& expectation, std::string_view file) {
  const Result<std::vector<std::string>> lines = findSought(compilation, expectation.function, expectation, file);
  if (!lines) return failed(lines.error());
  const std::string sought = excerptOf(expectation.sought);
  if (expectation.is == Expectation::Is::Count)
    return judgeBound(fmt::format("count({})", sought), static_cast<int64_t>(lines->size()), expectation.bound);
  if (lines->empty() == (expectation.is == Expectation::Is::Lacks)) return {};
  const std::string place = expectation.view
                                ? fmt::format("the view {}", render::kViewNames[static_cast<size_t>(*expectation.view)])
                                : "the listing";
  if (expectation.is == Expectation::Is::Matches)
    return failed(fmt::format("no line of {} matches \"{}\"", place, printable(expectation.sought)));
  if (lines->empty()) return failed(fmt::format("{} does not contain {}", place, sought));
  return failed(fmt::format("{} contains {}, in {}", place, sought, inQuotes(lines->front())));
}

Verdict judgeBytes(const std::vector<uint8_t>& code, const Expectation& expectation) {
  const auto fitsPattern = [](uint8_t byte, std::optional<uint8_t> pattern) { return !pattern || *pattern == byte; };
  if (std::search(code.begin(), code.end(), expectation.bytes.begin(), expectation.bytes.end(), fitsPattern) !=
      code.end())
    return {};
  return failed(fmt::format("the code does not contain the bytes {}", excerptOf(expectation.sought)));
}

Verdict judgeRun(const Compilation& compilation, const claims::Test& test, Engine engine, const Outcome& outcome) {
  if (std::optional<std::string> reason = whyNotRun(test, engine)) return {Verdict::Is::Skipped, std::move(*reason)};
  if (test.model) return {Verdict::Is::Skipped, "one call cannot settle a 'like'"};
  if (outcome.status == Status::Skipped) return {Verdict::Is::Skipped, outcome.message};
  if (const std::optional<Failure> failure = whyNoRoom(compilation, test.call)) return failed(failure->message);
  if (std::optional<std::string> breach = findViolation(test, {compilation, test.call, outcome}))
    return failed(std::move(*breach));
  if (std::optional<std::string> wrong = findWrongEnding(test, {compilation, test.call, outcome}))
    return failed(std::move(*wrong));
  return judgeConduct(test, engine, outcome);
}

Verdict judgeCode(const Compilation& compilation, const Expectation& expectation, std::string_view file) {
  if (expectation.searchesText()) return judgeSearch(compilation, expectation, file);
  if (expectation.is == Expectation::Is::Bytes)
    return judgeBytes(compilation.function(expectation.function).code, expectation);
  if (expectation.is == Expectation::Is::Avoids) {
    const std::optional<std::string> use = findAvoided(expectation, compilation.program());
    return use ? failed(*use) : Verdict();
  }
  if (compilation.isAssembly(expectation.function) && expectation.metric != Metric::CodeSize) {
    return failed(fmt::format("{} is the compiler's measure, and this function is written in assembly",
                              claims::kMetricNames[static_cast<size_t>(expectation.metric)]));
  }
  return judgeBound(claims::kMetricNames[static_cast<size_t>(expectation.metric)],
                    measure(compilation, expectation.function, expectation.metric), expectation.bound);
}

Verdict turnIfKnownFault(const claims::Claim& claim, Verdict verdict) {
  if (!claim.knownFault || verdict.is == Verdict::Is::Skipped) return verdict;
  const std::string reason = printable(*claim.knownFault);
  if (verdict.is == Verdict::Is::Failed)
    return {Verdict::Is::Skipped, "known to fail: " + reason, std::move(verdict.call)};
  return failed(fmt::format("it holds now, so its xfail can go ({})", reason));
}

}  // namespace

std::string_view nameOf(Verdict::Is verdict) {
  if (verdict == Verdict::Is::Passed) return "passed";
  return verdict == Verdict::Is::Failed ? "failed" : "skipped";
}

bool holds(int64_t value, claims::Bound bound) {
  switch (bound.relation) {
    case Relation::Equal:
      return value == bound.value;
    case Relation::NotEqual:
      return value != bound.value;
    case Relation::Less:
      return value < bound.value;
    case Relation::AtMost:
      return value <= bound.value;
    case Relation::Greater:
      return value > bound.value;
    case Relation::AtLeast:
      break;
  }
  return value >= bound.value;
}

uint32_t amountIn(const Compilation& compilation, FunctionId function, const claims::StatedExpectation& expectation) {
  if (!expectation.searchesText()) return measure(compilation, function, expectation.metric);
  const Result<std::vector<std::string>> lines = findSought(compilation, function, expectation);
  return lines ? static_cast<uint32_t>(lines->size()) : 0;
}

std::optional<std::string> whyNotRun(const claims::Test& test, Engine engine) {
  if (test.trap != Trap::Undefined || engine == Engine::Interpreter) return std::nullopt;
  return "only the interpreter can tell what is undefined";
}

Verdict judgeConduct(const claims::Test& test, Engine engine, const Outcome& outcome) {
  if (outcome.status == Status::Returned && !outcome.message.empty()) return failed(outcome.message);
  if (test.output && *test.output != outcome.output) return failed(describeOtherOutput(*test.output, outcome.output));
  Verdict verdict;
  for (const claims::CounterBound& bound : test.counters) {
    if (verdict.is != Verdict::Is::Passed || engine == Engine::Interpreter) break;
    const auto counter = static_cast<size_t>(bound.counter);
    verdict = judgeBound(kCounterNames[counter], static_cast<int64_t>(outcome.counters[counter]), bound.bound);
  }
  for (const claims::Bound bound : test.steps) {
    if (verdict.is != Verdict::Is::Passed || !outcome.steps) break;
    verdict = judgeSteps(*outcome.steps, bound);
  }
  return verdict;
}

Verdict allowForKnownFault(const claims::Test& test, Engine engine, Status status, Verdict verdict) {
  // The known fault may lie in what this engine cannot check.
  if (test.knownFault && !test.canBeSettledBy(engine)) verdict.is = Verdict::Is::Failed;
  return status == Status::Fault ? verdict : turnIfKnownFault(test, std::move(verdict));
}

Verdict judge(const Compilation& compilation, const claims::Test& test, Engine engine, const Outcome& outcome) {
  return allowForKnownFault(test, engine, outcome.status, judgeRun(compilation, test, engine, outcome));
}

Verdict judge(const Compilation& compilation, const Expectation& expectation, std::string_view file) {
  return turnIfKnownFault(expectation, judgeCode(compilation, expectation, file));
}

}  // namespace spillway
