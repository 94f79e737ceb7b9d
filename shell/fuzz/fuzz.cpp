#include "shell/fuzz/fuzz.h"

#include <cstdio>
#include <memory>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/front/compile.h"
#include "core/front/reading.h"
#include "core/share/link.h"
#include "shell/flags/usual.h"
#include "shell/fuzz/comparison.h"
#include "shell/fuzz/isolation.h"
#include "shell/fuzz/random_program.h"
#include "shell/fuzz/shrinker.h"
#include "shell/io/input.h"
#include "shell/io/terminal.h"
#include "shell/system/deadline.h"
#include "shell/system/packing.h"
#include "shell/system/workers.h"

namespace spillway::shell {
namespace {

struct FuzzRequest {
  std::optional<uint64_t> seed;
  uint64_t count = 1000;
  unsigned jobs = usableCores();
  double timeoutSeconds = limits::kRunSeconds;
  LinkBase base;
  bool json = false;
  bool keepsGoing = false;
  bool skipsTraces = false;
  front::Settings compiler;
};

struct Finding {
  uint64_t seed;
  std::string message;
  std::string program;
  std::string link;
};

Job comparing(const FuzzRequest& request, double timeoutSeconds, const std::function<std::string(size_t)>& programAt) {
  return [&request, timeoutSeconds, programAt, engines = std::make_shared<Engines>()](size_t index) {
    // Each of three tests may take its time on one engine, and ten times that on two.
    deadline::extend(63 * timeoutSeconds + limits::kRunSeconds);
    const fuzz::Comparison comparison =
        fuzz::compareEngines(programAt(index), request.compiler, *engines, timeoutSeconds, !request.skipsTraces);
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
bool isWellFormed(const std::string& text) { return front::read(oneFile(text)).program != nullptr; }

fuzz::Comparison compareApart(const std::string& program, const FuzzRequest& request) {
  // Taking lines out often makes a loop endless.
  constexpr double kShortTimeout = 0.05;
  const fuzz::Isolated isolated =
      fuzz::runIsolated([&] { return comparing(request, kShortTimeout, [&](size_t) { return program; })(0); });
  const std::string mishap = isolated.mishap();
  return mishap.empty() ? comparisonFrom(isolated.answer) : fuzz::Comparison{.disagreement = mishap};
}

bool failAlike(const fuzz::Comparison& a, const fuzz::Comparison& b) {
  if (a.test.empty() || b.test.empty()) return fuzz::isSameMishap(a.disagreement, b.disagreement);
  return a.isOfTrace == b.isOfTrace && (!a.isOfTrace || fuzz::isSameTraceFault(a.disagreement, b.disagreement));
}

std::string messageOf(const fuzz::Comparison& failure) {
  if (!failure.error.empty()) return "it does not compile: " + failure.error;
  return failure.disagreement.empty() ? "it is defined, but in the interpreter " + failure.accusation
                                      : failure.disagreement;
}

std::string headingOf(uint64_t seed, const std::string& message) {
  return fmt::format("; seed {}: {}\n", seed, message);
}

Finding investigate(uint64_t seed, fuzz::Comparison comparison, const FuzzRequest& request) {
  std::string program = fuzz::randomCase(seed);
  // Nearly any change would make a program undefined in earnest, so one that is wrongly accused stays whole.
  if (!comparison.disagreement.empty() && !request.keepsGoing) {
    showProgress(fmt::format("shrinking seed {}", seed));
    // Only a run by itself tells which invariant a crash has broken.
    if (fuzz::Comparison again = compareApart(program, request); !again.disagreement.empty()) comparison = again;
    program = fuzz::shrink(program, [&](const std::string& candidate) {
      fuzz::Comparison other = isWellFormed(candidate) ? compareApart(candidate, request) : fuzz::Comparison();
      if (!failAlike(other, comparison)) return false;
      comparison = std::move(other);
      return true;
    });
  }
  program =
      withSettings(oneFile(fuzz::withOnlyTest(program, comparison.test)), request.compiler.overrides)[FileId{}].text;
  const Result<std::string> link = writeLink({program}, request.base.address());
  return {seed, messageOf(comparison), program, link ? *link : ""};
}

struct Totals {
  uint64_t programs = 0;
  uint64_t leftOut = 0;
  uint64_t runs = 0;
  uint64_t nativeRuns = 0;
  uint64_t traps = 0;
  fuzz::Tally traced;

  void add(const fuzz::Comparison& comparison, bool isLeftOut) {
    ++programs;
    leftOut += isLeftOut ? 1 : 0;
    runs += comparison.runs;
    nativeRuns += comparison.nativeRuns;
    traps += comparison.traps;
    traced += comparison.traced;
  }
};

void report(const FuzzRequest& request, uint64_t firstSeed, const Totals& totals, std::span<const Finding> findings) {
  if (!request.json) {
    for (const Finding& each : findings) {
      if (!request.keepsGoing)
        print(fmt::format("{}{}; {}\n", headingOf(each.seed, each.message), each.program, each.link));
    }
    return print(fmt::format(
        "{}{} from seed {}, {} ({} native, {} trapping), {} with {}, {} left out: {}\n", findings.empty() ? "" : "; ",
        counted(totals.programs, "program"), firstSeed, counted(totals.runs, "call"), totals.nativeRuns, totals.traps,
        counted(totals.traced.stops, "stop"), counted(totals.traced.values, "value"), totals.leftOut,
        findings.empty() ? "no disagreement" : counted(findings.size(), "disagreement")));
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
      json.member("stops", totals.traced.stops);
      json.member("values", totals.traced.values);
      json.member("reads", totals.traced.reads);
      json.member("reads_held", totals.traced.readsHeld);
      json.key("disagreements").objects(findings, [&](const Finding& each) {
        json.member("seed", each.seed);
        json.member("message", each.message);
        json.member("source", each.program);
        json.member("link", each.link);
      });
    });
  });
}

void printAtOnce(const std::string& line) {
  showProgress("");
  print(line);
  std::fflush(stdout);
}

ExitStatus runFuzzer(const FuzzRequest& request) {
  const uint64_t firstSeed = request.seed.value_or(std::random_device()());
  Totals totals;
  std::vector<std::pair<uint64_t, fuzz::Comparison>> failures;
  const auto makeJob = [&] {
    return comparing(request, request.timeoutSeconds,
                     [&](size_t index) { return fuzz::randomCase(firstSeed + index); });
  };
  const auto take = [&](size_t index, const Answer& answer) {
    const fuzz::Comparison comparison = comparisonFrom(answer);
    // An option from outside may not suit the program, as cpu=v2 does not suit one with wide vectors.
    const bool isLeftOut = !comparison.error.empty() && !request.compiler.overrides.empty();
    totals.add(comparison, isLeftOut);
    if (!comparison.disagreement.empty() || !comparison.accusation.empty() ||
        (!comparison.error.empty() && !isLeftOut)) {
      failures.emplace_back(firstSeed + index, comparison);
      if (request.keepsGoing && !request.json) printAtOnce(headingOf(firstSeed + index, messageOf(comparison)));
    }
    showProgress(fmt::format("{} of {}", totals.programs, request.count));
    return failures.empty() || request.keepsGoing;
  };
  runInWorkers({static_cast<size_t>(request.count), request.jobs, makeJob, take});

  std::vector<Finding> findings;
  for (const auto& [seed, comparison] : failures) findings.push_back(investigate(seed, comparison, request));
  showProgress("");
  report(request, firstSeed, totals, findings);
  return findings.empty() ? ExitStatus::Success : ExitStatus::Failed;
}

std::vector<Flag> flagsOf(FuzzRequest& request) {
  const auto takeSeed = [&request](uint64_t seed) {
    request.seed = seed;
    return std::nullopt;
  };
  const auto takeCount = [&request](uint64_t count) {
    request.count = std::min<uint64_t>(count, INT64_MAX);
    return std::nullopt;
  };
  return {
      flag::json(request.json),
      flag::number("--seed", "That of the first program (default: a random one)", 0, takeSeed),
      flag::number("--count", fmt::format("How many programs (default: {})", request.count), 1, takeCount),
      flag::toggle("--keep-going", "List the seed of every disagreement, and shrink none", request.keepsGoing),
      flag::toggle("--no-trace", "Only compare the engines, which takes far less time", request.skipsTraces),
      flag::jobs(request.jobs),
      flag::timeout(request.timeoutSeconds),
      flag::set(request.compiler.overrides),
      flag::base(request.base),
  };
}

}  // namespace

Command fuzzCommand() {
  const auto request = std::make_shared<FuzzRequest>();
  return {.name = "fuzz",
          .summary = "Run and trace random programs, and shrink the first disagreement",
          .examples = {"spillway fuzz --count 10000", "spillway fuzz --seed 7 --count 1 --set opt=2 > fault.sir"},
          .flags = flagsOf(*request),
          .run = [request] { return runFuzzer(*request); }};
}

}  // namespace spillway::shell
