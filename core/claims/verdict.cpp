#include "core/claims/verdict.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/utf8.h"
#include "core/claims/listing_claims.h"
#include "core/claims/text_difference.h"
#include "core/ir/literal.h"
#include "core/ir/vector_literal.h"

namespace spillway {
namespace {

using claims::Expectation;
using claims::Metric;
using claims::Relation;

Verdict failed(std::string message) { return {Verdict::Is::Failed, std::move(message)}; }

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

Verdict judgeBound(std::string_view name, int64_t value, claims::Bound bound) {
  if (holds(value, bound)) return {};
  return failed(fmt::format("expected {} {} {}, but it is {}", name,
                            claims::kRelationNames[static_cast<size_t>(bound.relation)], bound.value, value));
}

bool endedAsExpected(const claims::Test& test, const Outcome& outcome) {
  if (test.trap) return outcome.status == Status::Trapped && outcome.trap == *test.trap;
  return outcome.status == Status::Returned &&
         (!test.result || isSameValue(test.resultBits, outcome.bits, test.resultType));
}

std::string expectedEnding(const claims::Test& test) {
  if (test.trap) return fmt::format("the trap {}", nameOf(*test.trap));
  return test.result ? valueText(test.resultBits, test.resultType) : "it to return";
}

Verdict judgeOutput(std::string_view expected, std::string_view actual) {
  return expected == actual ? Verdict() : failed(describeOtherOutput(expected, actual));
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

Verdict judgeListing(const Compilation& compilation, const Expectation& expectation) {
  const std::optional<std::string_view> line = findInListing(compilation, expectation);
  if (line.has_value() == (expectation.is == Expectation::Is::Contains)) return {};
  if (!line) return failed(fmt::format("the listing does not contain {}", excerptOf(expectation.sought)));
  return failed(fmt::format("the listing contains {}, in {}", excerptOf(expectation.sought), inQuotes(*line)));
}

Verdict judgeBytes(const std::vector<uint8_t>& code, const Expectation& expectation) {
  const auto fitsPattern = [](uint8_t byte, std::optional<uint8_t> pattern) { return !pattern || *pattern == byte; };
  if (std::search(code.begin(), code.end(), expectation.bytes.begin(), expectation.bytes.end(), fitsPattern) !=
      code.end())
    return {};
  return failed(fmt::format("the code does not contain the bytes {}", excerptOf(expectation.sought)));
}

Verdict judgeRun(const Compilation& compilation, const claims::Test& test, Engine engine, const Outcome& outcome) {
  if (outcome.status == Status::Skipped) return {Verdict::Is::Skipped, outcome.message};
  if (test.model || !test.steps.empty()) return {Verdict::Is::Skipped, "this engine cannot judge it"};
  if (!endedAsExpected(test, outcome)) {
    return failed(
        fmt::format("expected {}, but it {}", expectedEnding(test), describe(compilation, test.call, outcome)));
  }
  Verdict verdict = test.output ? judgeOutput(*test.output, outcome.output) : Verdict();
  for (const claims::CounterBound& bound : test.counters) {
    if (verdict.is != Verdict::Is::Passed || engine == Engine::Interpreter) break;
    const auto counter = static_cast<size_t>(bound.counter);
    verdict = judgeBound(kCounterNames[counter], static_cast<int64_t>(outcome.counters[counter]), bound.bound);
  }
  return verdict;
}

Verdict judgeCode(const Compilation& compilation, const Expectation& expectation) {
  const object::Function& function = compilation.function(expectation.function);
  if (expectation.is == Expectation::Is::Avoids) return {Verdict::Is::Skipped, "it cannot be judged"};
  if (expectation.is == Expectation::Is::Bytes) return judgeBytes(function.code, expectation);
  if (expectation.is != Expectation::Is::Metric) return judgeListing(compilation, expectation);
  return judgeBound(claims::kMetricNames[static_cast<size_t>(expectation.metric)],
                    measure(compilation, expectation.function, expectation.metric), expectation.bound);
}

Verdict allowForKnownFault(const claims::Claim& claim, Verdict verdict) {
  if (!claim.knownFault || verdict.is == Verdict::Is::Skipped) return verdict;
  const std::string reason = printable(*claim.knownFault);
  if (verdict.is == Verdict::Is::Failed) return {Verdict::Is::Skipped, "known to fail: " + reason};
  return failed(fmt::format("it holds now, so its xfail can go ({})", reason));
}

}  // namespace

std::string_view nameOf(Verdict::Is verdict) {
  if (verdict == Verdict::Is::Passed) return "passed";
  return verdict == Verdict::Is::Failed ? "failed" : "skipped";
}

Verdict judge(const Compilation& compilation, const claims::Test& test, Engine engine, const Outcome& outcome) {
  Verdict verdict = judgeRun(compilation, test, engine, outcome);
  // The known fault may lie in the counters, which the interpreter ignores.
  const bool cannotTell = test.knownFault && engine == Engine::Interpreter && !test.counters.empty();
  if (cannotTell) verdict.is = Verdict::Is::Failed;
  return outcome.status == Status::Fault ? verdict : allowForKnownFault(test, std::move(verdict));
}

Verdict judge(const Compilation& compilation, const Expectation& expectation) {
  return allowForKnownFault(expectation, judgeCode(compilation, expectation));
}

}  // namespace spillway
