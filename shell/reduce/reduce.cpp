#include "shell/reduce/reduce.h"

#include <algorithm>
#include <filesystem>
#include <memory>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/utf8.h"
#include "shell/flags/usual.h"
#include "shell/fuzz/shrinker.h"
#include "shell/io/files.h"
#include "shell/io/input.h"
#include "shell/io/terminal.h"
#include "shell/reduce/symptom.h"
#include "shell/system/interruption.h"

namespace spillway::shell {
namespace {

struct ReduceRequest {
  std::string input;
  Intake intake;
  std::string output;
  bool isInPlace = false;
  bool json = false;
  Complaint complaint;
  std::vector<program::Override> overrides;

  /// The file to write, if any.
  const std::string& destination() const { return isInPlace ? input : output; }
};

struct Reduction {
  std::string program;
  Symptom symptom;
  uint64_t tries = 0;
};

size_t lineCountOf(const std::string& text) { return static_cast<size_t>(std::count(text.begin(), text.end(), '\n')); }

std::optional<Failure> checkDestination(const ReduceRequest& request) {
  std::error_code ignored;
  if (request.isInPlace && !std::filesystem::is_regular_file(request.input, ignored))
    return Failure{"--in-place needs the input to be a file"};
  if (!request.output.empty() && isSameFile(request.input, request.output))
    return Failure{inQuotes(request.output) + " is the input; only --in-place replaces that"};
  if (request.json && !request.output.empty() && isStandardOutput(request.output))
    return Failure{"--json and --output cannot both have standard output"};
  return request.destination().empty() ? std::nullopt : checkReplaceable(request.destination());
}

std::string whyNothingToReduce(const Complaint& complaint) {
  if (complaint.message) return "has no error or warning that says " + inQuotes(*complaint.message);
  if (complaint.line) return fmt::format("has no claim that fails on line {}", *complaint.line);
  return "compiles, its claims hold and the engines agree";
}

// Further files stay as they are. An interruption turns down all that is left to try, so what has been gained so far is
// kept.
Reduction shrinkWhileAlike(Sources sources, const Symptom& first, double timeoutSeconds) {
  const std::atomic<bool>& isInterrupted = deferInterruptions();
  // Taking lines out often makes a loop endless, and nothing that fails alike should need much longer than at first.
  constexpr double kLeastSeconds = 0.1;
  const double patience = std::min(timeoutSeconds, std::max(kLeastSeconds, 2 * first.seconds));
  Reduction reduction = {.symptom = first};
  reduction.program = fuzz::shrink(std::string(sources[FileId{}].text), [&](const std::string& candidate) {
    if (isInterrupted) return false;
    ++reduction.tries;
    sources[FileId{}].text = candidate;
    std::optional<Symptom> symptom = findSymptomLike(reduction.symptom, sources, patience);
    if (!symptom || isInterrupted) return false;
    reduction.symptom = std::move(*symptom);
    showProgress(fmt::format("down to {}", counted(lineCountOf(candidate), "line")));
    return true;
  });
  showProgress("");
  if (sources[FileId{}].language == Language::Sir)
    reduction.program = fuzz::withOnlyTest(reduction.program, reduction.symptom.test);
  return reduction;
}

ExitStatus deliver(const Reduction& reduction, const ReduceRequest& request, const std::string& original) {
  const size_t linesBefore = lineCountOf(original) + (original.ends_with('\n') ? 0 : 1);
  const bool hasFile = !request.destination().empty();
  const std::optional<Failure> failure = hasFile ? replaceFile(request.destination(), reduction.program) : std::nullopt;
  if (request.json) {
    printJson([&](JsonWriter& json) {
      json.object([&] {
        json.member("kind", nameOf(reduction.symptom.is));
        json.member("message", reduction.symptom.description);
        json.member("lines_before", uint64_t{linesBefore});
        json.member("lines", uint64_t{lineCountOf(reduction.program)});
        json.member("tries", reduction.tries);
        json.member("source", reduction.program);
      });
    });
  } else {
    if (!hasFile || failure) printUsersText(reduction.program);
    printError(fmt::format("reduced {} to {}, which still fail: {}\n", counted(linesBefore, "line"),
                           lineCountOf(reduction.program), printable(reduction.symptom.description)));
  }
  return failure ? refuse(failure->message) : ExitStatus::Success;
}

ExitStatus reduce(const ReduceRequest& request) {
  const Result<Input> input = readInput(request.input, request.intake, request.overrides);
  if (!input) return refuse(input.error());
  if (const std::optional<Failure> failure = checkDestination(request)) return refuse(failure->message);
  const std::string& text = input->content.source;
  const Symptom symptom = findSymptom(input->sources(), request.complaint);
  if (symptom.is == Symptom::Is::None) {
    printError(
        fmt::format("nothing to reduce: {} {}\n", printable(input->name), whyNothingToReduce(request.complaint)));
    return ExitStatus::Failed;
  }
  const ExitStatus status =
      deliver(shrinkWhileAlike(input->sources(), symptom, request.complaint.timeoutSeconds), request, text);
  yieldToInterruption();
  return status;
}

std::vector<Flag> flagsOf(ReduceRequest& request) {
  const auto takeLine = [&request](uint64_t line) {
    request.complaint.line = line;
    return std::nullopt;
  };
  return {
      flag::json(request.json),
      flag::input(request.input),
      flag::path("-o,--output", "Write the result to this file (default: standard output)", request.output),
      flag::toggle("--in-place", "Replace the input with the result", request.isInPlace).excluding({"--output"}),
      flag::text("--error", "Keep the error or warning that has these words", request.complaint.message),
      flag::number("--line", "Keep the claim on this line failing", 1, takeLine).excluding({"--error"}),
      flag::timeout(request.complaint.timeoutSeconds),
      flag::language(request.intake),
      flag::with(request.intake),
      flag::set(request.overrides),
  };
}

}  // namespace

Command reduceCommand() {
  const auto request = std::make_shared<ReduceRequest>();
  return {.name = "reduce",
          .summary = "Shrink a failing input while it fails in the same way",
          .examples = {"spillway reduce big.sir -o small.sir", "spillway reduce big.sir --set opt=2 --line 40",
                       "spillway reduce big.sir --error 'may be unassigned'"},
          .flags = flagsOf(*request),
          .run = [request] { return reduce(*request); }};
}

}  // namespace spillway::shell
