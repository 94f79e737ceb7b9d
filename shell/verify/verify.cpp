#include "shell/verify/verify.h"

#include <algorithm>
#include <filesystem>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "core/base/utf8.h"
#include "core/engines/call_text.h"
#include "core/front/compile.h"
#include "shell/discovery/candidates.h"
#include "shell/flags/call_request.h"
#include "shell/hardware/hardware.h"
#include "shell/hardware/lockstep.h"
#include "shell/io/input.h"
#include "shell/io/terminal.h"

namespace spillway::shell {
namespace {

using Agreement = hardware::Comparison::Verdict;

struct Verified {
  std::string file;
  std::string call;
  Agreement verdict;
  uint64_t steps;
  std::string message;
};

Result<std::vector<Call>> callsToVerify(const CallRequest& request, const Loaded& loaded) {
  const front::CompiledSource& compilation = *loaded.compilation;
  std::vector<Call> calls;
  if (request.function || (compilation.claims().tests.empty() && !loaded.call.empty())) {
    const Result<Call> call = loaded.callOf(request.function, request.arguments);
    return call ? Result(std::vector{*call}) : call.failure();
  }
  for (const claims::Test& test : compilation.claims().tests) calls.push_back(test.call);
  if (!calls.empty()) return calls;
  if (!entryOf(compilation.program()))
    return Failure{"the input has no 'test' line and no main, so name a function and its arguments"};
  const Result<Call> whole = callOfProgram(compilation, loaded.name, {});
  return whole ? Result(std::vector{*whole}) : whole.failure();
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

/// Steps the calls of one program after another, and keeps the score.
class Verifier {
 public:
  Verifier(const CallRequest& request, bool namesFiles) : request_(request), namesFiles_(namesFiles) {}

  bool hasVerifiedAny() const { return !all_.empty(); }
  void noteBadInput() { status_ = std::max(status_, ExitStatus::BadInput); }

  void verify(const std::string& file, const Compilation& compilation, std::span<const Call> calls) {
    for (const Call& call : calls) {
      const hardware::Comparison comparison =
          lockstep_.verify(compilation.image(), launchOf(compilation, call), request_.timeoutSeconds);
      const Agreement verdict = comparison.verdict;
      add({file, describe(compilation, call), verdict, comparison.steps,
           verdict == Agreement::Agreed ? "it " + describe(compilation, call, comparison.outcome)
                                        : comparison.message});
      status_ = std::max(status_, statusOf(comparison));
      if (verdict == Agreement::Differed || verdict == Agreement::Skipped) return;
    }
  }

  ExitStatus conclude() const {
    if (request_.json) {
      printJson([&](JsonWriter& json) { write(json); });
    } else {
      print(fmt::format("compared {} with {}, {}\n", counted(steps_, "step"), hardware::cpuName(), conclusion()));
    }
    return status_;
  }

 private:
  void add(Verified verified) {
    steps_ += verified.steps;
    if (!request_.json) {
      print(fmt::format("{}{}: {} after {}: {}\n", namesFiles_ ? printable(verified.file) + ": " : "", verified.call,
                        nameOf(verified.verdict), counted(verified.steps, "step"), verified.message));
    }
    all_.push_back(std::move(verified));
  }

  void write(JsonWriter& json) const {
    json.object([&] {
      json.member("cpu", hardware::cpuName());
      json.member("steps", steps_);
      json.key("results").objects(all_, [&](const Verified& verified) {
        json.member("file", verified.file);
        json.member("call", verified.call);
        json.member("status", nameOf(verified.verdict));
        json.member("steps", verified.steps);
        json.member("message", verified.message);
      });
    });
  }

  std::string conclusion() const {
    const auto differences = std::count_if(all_.begin(), all_.end(),
                                           [](const Verified& each) { return each.verdict == Agreement::Differed; });
    if (differences > 0) return namesFiles_ ? "and found " + counted(differences, "difference") : "then a difference";
    return status_ == ExitStatus::Success ? "no difference" : "but not every run could be compared to its end";
  }

  const CallRequest& request_;
  bool namesFiles_;
  hardware::Lockstep lockstep_;
  std::vector<Verified> all_;
  ExitStatus status_ = ExitStatus::Success;
  uint64_t steps_ = 0;
};

ExitStatus verifyOne(const CallRequest& request) {
  const Loaded loaded = load(request.input, request.intake, request.settings());
  if (!loaded.ok()) return ExitStatus::BadInput;
  const Result<std::vector<Call>> calls = callsToVerify(request, loaded);
  if (!calls) return refuse(calls.error());
  Verifier verifier(request, false);
  verifier.verify(loaded.name, *loaded.compilation, *calls);
  return verifier.conclude();
}

/// A folder of tests may hold any program in the IR. One in assembly without tests is there only if it was named.
bool isPassedOver(const Loaded& loaded) {
  return loaded.compilation->claims().tests.empty() && loaded.call.empty() &&
         !loaded.compilation->program().hasAssembly();
}

// A program that is wrong is reported, and holds up no other.
ExitStatus verifyMany(CallRequest request) {
  std::vector<std::string> inputs = {request.input};
  if (request.function) inputs.push_back(*std::exchange(request.function, std::nullopt));
  inputs.insert(inputs.end(), request.arguments.begin(), request.arguments.end());
  Verifier verifier(request, true);
  for (const Candidate& candidate : findCandidates(inputs, {.language = request.intake.language})) {
    if (candidate.isOrphan || isOutputLost()) continue;
    const Loaded loaded = load(candidate.name, withOthers(candidate.read(), request.intake), request.compiler);
    if (!loaded.ok()) verifier.noteBadInput();
    if (!loaded.ok() || isPassedOver(loaded)) continue;
    if (const Result<std::vector<Call>> calls = callsToVerify(request, loaded))
      verifier.verify(loaded.name, *loaded.compilation, *calls);
  }
  return verifier.hasVerifiedAny() ? verifier.conclude() : refuse("there is no test to verify");
}

/// Whether the words after INPUT are more inputs, and not a call.
bool namesSeveralPrograms(const CallRequest& request) {
  std::error_code ignored;
  if (std::filesystem::is_directory(request.input, ignored)) return true;
  if (!request.function) return hasExtension(request.input, ".links");
  const std::string& second = *request.function;
  return (second.find('/') != std::string::npos || languageOfFile(second)) && std::filesystem::exists(second, ignored);
}

}  // namespace

Command verifyCommand() {
  const auto request = std::make_shared<CallRequest>();
  return {
      .name = "verify",
      .summary = "Step the stepper and this CPU together, and report the first difference",
      .examples = {"spillway verify sum.sir", "spillway verify tests", "spillway verify sum.sir sum 1000 --timeout 60"},
      .flags = request->flagsAround({}, "those of the tests, or else the whole program"),
      .run = [request] { return namesSeveralPrograms(*request) ? verifyMany(*request) : verifyOne(*request); }};
}

}  // namespace spillway::shell
