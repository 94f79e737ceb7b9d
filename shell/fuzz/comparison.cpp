#include "shell/fuzz/comparison.h"

#include <fmt/format.h>

#include "core/front/compile.h"
#include "core/ir/literal.h"
#include "shell/fuzz/trace_oracle.h"
#include "shell/fuzz/witness.h"

namespace spillway::fuzz {
namespace {

std::string testFor(const Compilation& compilation, const Call& call, const Outcome& expected) {
  std::string test = "test " + describe(compilation, call);
  if (const std::optional<std::string> result = resultText(compilation, call, expected)) test += " == " + *result;
  if (expected.status == Status::Trapped) test += fmt::format(" traps {}", nameOf(expected.trap));
  return fmt::format("{} prints {}", test, stringLiteral(expected.output));
}

std::string findDifference(const Compilation& compilation, const Call& call, const Outcome& outcome,
                           const Outcome& expected) {
  const std::string ending = describe(compilation, call, outcome);
  const std::string rightEnding = describe(compilation, call, expected);
  if (ending != rightEnding) return fmt::format("{}, but in the interpreter it {}", ending, rightEnding);
  return outcome.output == expected.output && outcome.errors == expected.errors
             ? ""
             : "printed something else than in the interpreter";
}

/// Its last clause, up to any number.
std::string_view kindOfTraceFault(std::string_view fault) {
  const std::string_view clause = fault.substr(fault.rfind(", ") + 1);
  return clause.substr(0, clause.find_first_of("-[0123456789"));
}

}  // namespace

bool isSameTraceFault(std::string_view a, std::string_view b) { return kindOfTraceFault(a) == kindOfTraceFault(b); }

Comparison compareEngines(const std::string& program, const front::Settings& settings, shell::Engines& engines,
                          double timeoutSeconds, bool traces) {
  return compareEngines(front::compile(program, {settings.overrides, true}), engines, timeoutSeconds, traces);
}

Comparison compareEngines(const std::shared_ptr<const front::CompiledSource>& compilation, shell::Engines& engines,
                          double timeoutSeconds, bool traces) {
  if (!compilation->ok()) return {.error = compilation->firstError().message};
  Comparison comparison;
  for (const claims::Test& test : compilation->claims().tests) {
    const Call call = test.call;
    const Outcome expected = engines.run(Engine::Interpreter, compilation, call, timeoutSeconds);
    if (expected.status == Status::TimedOut || expected.status == Status::Skipped || hasRunOutOfRoom(expected))
      continue;
    if (expected.status == Status::Trapped && expected.trap == Trap::Undefined) {
      if (comparison.accusation.empty())
        comparison.accusation =
            fmt::format("{} {}", describe(*compilation, call), describe(*compilation, call, expected));
      continue;
    }
    ++comparison.runs;
    comparison.traps += expected.status == Status::Trapped ? 1 : 0;
    std::optional<Counters> counters;
    for (const Engine engine : {Engine::Stepper, Engine::Native}) {
      const Outcome outcome = engines.run(engine, compilation, call, 10 * timeoutSeconds);
      if (outcome.status == Status::Skipped || hasRunOutOfRoom(outcome)) continue;
      comparison.nativeRuns += engine == Engine::Native ? 1 : 0;
      std::string difference = findDifference(*compilation, call, outcome, expected);
      if (difference.empty() && counters.value_or(outcome.counters) != outcome.counters)
        difference = "has other counters than on the stepper";
      counters = outcome.counters;
      if (difference.empty()) continue;
      comparison.disagreement =
          fmt::format("on the {} engine, {} {}", nameOf(engine), describe(*compilation, call), difference);
      comparison.test = testFor(*compilation, call, expected);
      return comparison;
    }
    if (!traces) continue;
    const TraceVerdict trace = checkTrace(compilation, call);
    comparison.traced += trace.tally;
    if (trace.fault.empty()) continue;
    comparison.disagreement = fmt::format("the trace of {}, {}", describe(*compilation, call), trace.fault);
    comparison.isOfTrace = true;
    comparison.test = testFor(*compilation, call, expected);
    return comparison;
  }
  return comparison;
}

}  // namespace spillway::fuzz
