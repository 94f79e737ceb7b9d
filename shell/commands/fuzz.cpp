#include <cstdio>
#include <random>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/front/sir/checker.h"
#include "core/front/sir/parser.h"
#include "core/share/link.h"
#include "shell/commands/commands.h"
#include "shell/deadline.h"
#include "shell/fuzz/comparison.h"
#include "shell/fuzz/random_program.h"
#include "shell/fuzz/shrinker.h"
#include "shell/input.h"
#include "shell/packing.h"
#include "shell/terminal.h"
#include "shell/workers.h"

namespace spillway::shell {
namespace {

struct Finding {
  uint64_t seed;
  std::string message;
  std::string program;
  std::string link;
};

Job comparing(const Request& request, double timeoutSeconds, const std::function<std::string(size_t)>& programAt) {
  return [&request, timeoutSeconds, programAt, engines = std::make_shared<Engines>()](size_t index) {
    // Each of three tests may take its time on one engine, and ten times that on two.
    deadline::extend(63 * timeoutSeconds + limits::kRunSeconds);
    const fuzz::Comparison comparison =
        fuzz::compareEngines(programAt(index), request.settings(false), *engines, timeoutSeconds);
    Packer packer;
    fuzz::Comparison::transfer(packer, comparison);
    return packer.bytes;
  };
}

fuzz::Comparison comparisonFrom(const Answer& answer) {
  if (answer.mishap != Mishap::None)
    return {.disagreement = answer.mishap == Mishap::Hung ? "Spillway hung" : "Spillway crashed"};
  fuzz::Comparison comparison;
  Unpacker unpacker{answer.bytes};
  fuzz::Comparison::transfer(unpacker, comparison);
  return comparison;
}

// Most of the shrinker's guesses are not programs, and need no process to tell.
bool isWellFormed(const std::string& text) {
  Diagnostics diagnostics;
  program::Program program = sir::parse(text, diagnostics);
  if (!diagnostics.hasErrors()) sir::check(program, text, diagnostics);
  return !diagnostics.hasErrors();
}

fuzz::Comparison compareApart(const std::string& program, const Request& request) {
  // Taking lines out often makes a loop endless.
  constexpr double kShortTimeout = 0.05;
  const auto makeJob = [&] {
    // What a crash says has been heard once already.
    [[maybe_unused]] const std::FILE* silenced = std::freopen("/dev/null", "w", stderr);
    return comparing(request, kShortTimeout, [&](size_t) { return program; });
  };
  fuzz::Comparison comparison;
  runInWorkers({1, 1, makeJob, [&](size_t, const Answer& answer) {
                  comparison = comparisonFrom(answer);
                  return true;
                }});
  return comparison;
}

std::string withOnlyTest(const std::string& program, const std::string& test) {
  if (test.empty()) return program;
  std::string text;
  for (const std::string_view line : linesOf(program)) {
    if (!line.starts_with("test ")) text += fmt::format("{}\n", line);
  }
  return text + test + '\n';
}

Finding investigate(uint64_t seed, fuzz::Comparison comparison, const Request& request) {
  std::string program = fuzz::randomCase(seed);
  if (comparison.error.empty()) {
    showProgress(fmt::format("shrinking seed {}", seed));
    program = fuzz::shrink(program, [&](const std::string& candidate) {
      fuzz::Comparison other = isWellFormed(candidate) ? compareApart(candidate, request) : fuzz::Comparison();
      const bool failsAlike = !other.disagreement.empty() && other.test.empty() == comparison.test.empty();
      if (failsAlike) comparison = std::move(other);
      return failsAlike;
    });
  }
  program = withSettings(withOnlyTest(program, comparison.test), request.overrides);
  const Result<std::string> link = writeLink({program}, request.linkBase());
  return {seed, comparison.error.empty() ? comparison.disagreement : "it does not compile: " + comparison.error,
          program, link ? *link : ""};
}

struct Totals {
  uint64_t programs = 0;
  uint64_t leftOut = 0;
  uint64_t runs = 0;
  uint64_t nativeRuns = 0;
  uint64_t traps = 0;
};

void report(const Request& request, uint64_t firstSeed, const Totals& totals, const std::optional<Finding>& finding) {
  if (!request.json) {
    if (finding)
      print(fmt::format("; seed {}: {}\n{}; {}\n", finding->seed, finding->message, finding->program, finding->link));
    return print(fmt::format("{}{} from seed {}, {} ({} native, {} trapping), {} left out: {}\n", finding ? "; " : "",
                             counted(totals.programs, "program"), firstSeed, counted(totals.runs, "call"),
                             totals.nativeRuns, totals.traps, totals.leftOut,
                             finding ? "1 disagreement" : "no disagreement"));
  }
  printJson([&](JsonWriter& json) {
    json.object([&] {
      json.member("seed", firstSeed);
      json.member("cpu", hardware::cpuName());
      json.member("programs", totals.programs);
      json.member("left_out", totals.leftOut);
      json.member("calls", totals.runs);
      json.member("native_calls", totals.nativeRuns);
      json.member("traps", totals.traps);
      json.key("disagreements")
          .objects(std::span(finding ? &*finding : nullptr, finding ? 1 : 0), [&](const Finding& each) {
            json.member("seed", each.seed);
            json.member("message", each.message);
            json.member("source", each.program);
            json.member("link", each.link);
          });
    });
  });
}

}  // namespace

ExitStatus runFuzzer(const Request& request) {
  const uint64_t firstSeed = request.seed.value_or(std::random_device()());
  Totals totals;
  std::optional<fuzz::Comparison> failure;
  const auto makeJob = [&] {
    return comparing(request, request.timeoutSeconds,
                     [&](size_t index) { return fuzz::randomCase(firstSeed + index); });
  };
  const auto take = [&](size_t, const Answer& answer) {
    const fuzz::Comparison comparison = comparisonFrom(answer);
    // An option from outside may not suit the program, as cpu=v2 does not suit one with wide vectors.
    const bool isLeftOut = !comparison.error.empty() && !request.overrides.empty();
    totals = {totals.programs + 1, totals.leftOut + (isLeftOut ? 1 : 0), totals.runs + comparison.runs,
              totals.nativeRuns + comparison.nativeRuns, totals.traps + comparison.traps};
    if (!comparison.disagreement.empty() || (!comparison.error.empty() && !isLeftOut)) failure = comparison;
    showProgress(fmt::format("{} of {}", totals.programs, request.count));
    return !failure;
  };
  runInWorkers({static_cast<size_t>(request.count), request.jobs, makeJob, take});

  std::optional<Finding> finding;
  if (failure) finding = investigate(firstSeed + totals.programs - 1, *failure, request);
  showProgress("");
  report(request, firstSeed, totals, finding);
  return finding ? ExitStatus::Failed : ExitStatus::Success;
}

}  // namespace spillway::shell
