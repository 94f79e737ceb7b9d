#include "shell/verify/verify.h"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "core/front/compile.h"
#include "shell/flags/call_request.h"
#include "shell/hardware/hardware.h"
#include "shell/hardware/lockstep.h"
#include "shell/io/input.h"
#include "shell/io/terminal.h"

namespace spillway::shell {
namespace {

using Agreement = hardware::Comparison::Verdict;

struct Verified {
  Call call;
  hardware::Comparison comparison;
};

Result<std::vector<Call>> callsToVerify(const CallRequest& request, const Loaded& loaded) {
  const front::CompiledSource& compilation = *loaded.compilation;
  std::vector<Call> calls;
  if (request.function || (compilation.claims().tests.empty() && !loaded.call.empty())) {
    const Result<Call> call = loaded.callOf(request.function, request.arguments);
    return call ? Result(std::vector{*call}) : call.failure();
  }
  for (const claims::Test& test : compilation.claims().tests) calls.push_back(test.call);
  if (calls.empty()) return Failure{"the input has no 'test' line, so name a function and its arguments"};
  return calls;
}

std::string_view nameOf(Agreement verdict) {
  switch (verdict) {
    case Agreement::Agreed:
      return "agreed";
    case Agreement::Differed:
      return "differed";
    case Agreement::TimedOut:
      return "timeout";
    case Agreement::Skipped:
      return "skipped";
    case Agreement::Fault:
      break;
  }
  return "fault";
}

// A difference is a fault of the stepper's, and never of the program.
ExitStatus statusOf(const hardware::Comparison& comparison) {
  if (comparison.verdict == Agreement::Agreed)
    return comparison.outcome.status == Status::Fault ? ExitStatus::InternalFault : ExitStatus::Success;
  return comparison.verdict == Agreement::Differed || comparison.verdict == Agreement::Fault ? ExitStatus::InternalFault
                                                                                             : ExitStatus::Failed;
}

std::string messageOf(const Compilation& compilation, const Verified& verified) {
  const hardware::Comparison& comparison = verified.comparison;
  return comparison.verdict == Agreement::Agreed ? "it " + describe(compilation, verified.call, comparison.outcome)
                                                 : comparison.message;
}

void writeVerified(JsonWriter& json, const Compilation& compilation, std::span<const Verified> all, uint64_t steps) {
  json.object([&] {
    json.member("cpu", hardware::cpuName());
    json.member("steps", steps);
    json.key("results").objects(all, [&](const Verified& verified) {
      json.member("call", describe(compilation, verified.call));
      json.member("status", nameOf(verified.comparison.verdict));
      json.member("steps", verified.comparison.steps);
      json.member("message", messageOf(compilation, verified));
    });
  });
}

std::string conclusionOf(std::span<const Verified> all, ExitStatus status) {
  if (all.back().comparison.verdict == Agreement::Differed) return "then a difference";
  return status == ExitStatus::Success ? "no difference" : "but not every run could be compared to its end";
}

ExitStatus verify(const CallRequest& request) {
  const Loaded loaded = load(request.input, request.compiler);
  if (!loaded.ok()) return ExitStatus::BadInput;
  const Compilation& compilation = *loaded.compilation;
  const Result<std::vector<Call>> calls = callsToVerify(request, loaded);
  if (!calls) return refuse(calls.error());

  hardware::Lockstep lockstep;
  std::vector<Verified> all;
  ExitStatus status = ExitStatus::Success;
  uint64_t steps = 0;
  for (const Call& call : *calls) {
    all.push_back({call, lockstep.verify(compilation.image(), launchOf(compilation, call), request.timeoutSeconds)});
    const hardware::Comparison& comparison = all.back().comparison;
    steps += comparison.steps;
    status = std::max(status, statusOf(comparison));
    if (!request.json) {
      print(fmt::format("{}: {} after {}: {}\n", describe(compilation, call), nameOf(comparison.verdict),
                        counted(comparison.steps, "step"), messageOf(compilation, all.back())));
    }
    if (comparison.verdict == Agreement::Differed || comparison.verdict == Agreement::Skipped) break;
  }

  if (request.json) {
    printJson([&](JsonWriter& json) { writeVerified(json, compilation, all, steps); });
  } else {
    print(fmt::format("compared {} with {}, {}\n", counted(steps, "step"), hardware::cpuName(),
                      conclusionOf(all, status)));
  }
  return status;
}

}  // namespace

Command verifyCommand() {
  const auto request = std::make_shared<CallRequest>();
  return {.name = "verify",
          .summary = "Step the stepper and this CPU together, and report the first difference",
          .examples = {"spillway verify sum.sir", "spillway verify sum.sir sum 1000 --timeout 60"},
          .flags = request->flagsAround({}, "those of the tests"),
          .run = [request] { return verify(*request); }};
}

}  // namespace spillway::shell
