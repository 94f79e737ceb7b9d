#include "shell/bench/bench.h"

#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/engines/call_text.h"
#include "core/timing/words.h"
#include "shell/engines/engines.h"
#include "shell/flags/usual.h"
#include "shell/io/ending.h"
#include "shell/io/input.h"
#include "shell/io/terminal.h"
#include "shell/timer/timer.h"

namespace spillway::shell {
namespace {

/// Each has a process while it is timed.
constexpr size_t kMostCallsToBench = 32;

struct BenchRequest {
  std::string input;
  Intake intake;
  std::vector<std::string> calls;
  double seconds = 1;
  double timeoutSeconds = limits::kRunSeconds;
  bool json = false;
  front::Settings compiler;
};

Result<std::vector<Contender>> contendersOf(const BenchRequest& request, const Loaded& loaded) {
  std::vector<std::string> texts = request.calls;
  if (texts.empty() && !loaded.call.empty()) texts.push_back(loaded.call);
  if (texts.empty()) return Failure{"name the calls to time, each in quotes, such as \"f(7)\" \"g(7)\""};
  if (texts.size() > kMostCallsToBench)
    return Failure{fmt::format("at most {} calls can be timed together", kMostCallsToBench)};
  std::vector<Contender> contenders;
  for (const std::string& text : texts) {
    Result<Call> call = parseCallText(*loaded.compilation, text);
    if (!call) return Failure{fmt::format("{}: {}", inQuotes(text), call.error())};
    contenders.push_back({loaded.compilation, std::move(*call)});
  }
  return contenders;
}

std::string titleOf(const Contender& contender) { return describe(*contender.compilation, contender.call); }

std::string endingOf(const Contender& contender) {
  return describe(*contender.compilation, contender.call, contender.outcome);
}

void writeBench(JsonWriter& json, std::span<const Contender> contenders, std::span<const Timed> times) {
  json.object([&] {
    json.member("cpu", hardware::cpuName());
    json.key("results").objects(times, [&](const Timed& timed) {
      const Contender& contender = contenders[&timed - times.data()];
      json.member("call", titleOf(contender));
      json.member("outcome", endingOf(contender));
      json.memberOrNull("message", timed.remark());
      timing::write(json.key("timing"), timed.timing());
      timing::write(json.key("against_first"), &timed == times.data() ? std::nullopt : timed.against(times[0]));
    });
  });
}

void printTimes(const Contender& contender, const Timed& timed) {
  print(fmt::format("{} {}\n", painted(titleOf(contender), Colour::Bold), endingOf(contender)));
  const std::optional<timing::Timing> timing = timed.timing();
  if (!timing) return print(fmt::format("  not timed: {}\n", timed.whyNot));
  print(fmt::format("  latency     {}\n  throughput  {}\n", describe(timing->latency, *timing),
                    describe(timing->throughput, *timing)));
  if (!timed.caveat.empty()) print(fmt::format("  note: {}\n", timed.caveat));
}

void printBench(std::span<const Contender> contenders, std::span<const Timed> times) {
  for (size_t i = 0; i < times.size(); ++i) printTimes(contenders[i], times[i]);
  for (size_t i = 1; i < times.size(); ++i) {
    const std::optional<timing::Contrast> contrast = times[i].against(times[0]);
    if (!contrast) continue;
    print(fmt::format("{} against {}\n  latency     {}\n  throughput  {}\n",
                      painted(titleOf(contenders[i]), Colour::Bold), titleOf(contenders[0]),
                      describe(contrast->latency), describe(contrast->throughput)));
  }
  const auto isTimed = [](const Timed& timed) { return !timed.samples.empty(); };
  const auto some = std::find_if(times.begin(), times.end(), isTimed);
  if (some == times.end()) return;
  const timing::Timing timing = timing::summarise(some->samples);
  print(fmt::format("{} on {}. {}\n", counted(timing.rounds, "round"), hardware::cpuName(), legendFor(timing)));
}

ExitStatus bench(const BenchRequest& request) {
  const Loaded loaded = load(request.input, request.intake, request.compiler);
  if (!loaded.ok()) return ExitStatus::BadInput;
  Result<std::vector<Contender>> contenders = contendersOf(request, loaded);
  if (!contenders) return refuse(contenders.error());

  ExitStatus status = ExitStatus::Success;
  Engines engines;
  for (Contender& contender : *contenders) {
    contender.outcome = engines.run(Engine::Native, loaded.compilation, contender.call, request.timeoutSeconds);
    status = std::max(status, exitStatusOf(contender.outcome));
  }
  const std::vector<Timed> times = timeCalls(
      *contenders, {request.seconds, std::max(request.seconds, request.timeoutSeconds), request.timeoutSeconds});
  for (const Timed& timed : times) {
    if (timed.samples.empty()) status = std::max(status, ExitStatus::Failed);
  }

  if (request.json) {
    printJson([&](JsonWriter& json) { writeBench(json, *contenders, times); });
  } else {
    printBench(*contenders, times);
  }
  return status;
}

std::vector<Flag> flagsOf(BenchRequest& request) {
  return {
      flag::json(request.json),
      flag::input(request.input),
      flag::texts("CALL",
                  "Calls such as \"f(7)\"; each is held against the first (default: the call that a link was stepping)",
                  request.calls),
      flag::seconds("--seconds", "For how long to take samples (default: 1)", request.seconds),
      flag::timeout(request.timeoutSeconds),
      flag::language(request.intake),
      flag::with(request.intake),
      flag::set(request.compiler.overrides),
      flag::check(request.compiler.verify)};
}

}  // namespace

Command benchCommand() {
  const auto request = std::make_shared<BenchRequest>();
  return {.name = "bench",
          .summary = "Time calls on this CPU, and compare their latency and throughput",
          .examples = {"spillway bench sum.sir \"sum(10)\" \"sum(100)\"",
                       "spillway bench sum.sir \"sum(1000)\" --set opt=2 --json"},
          .flags = flagsOf(*request),
          .run = [request] { return bench(*request); }};
}

}  // namespace spillway::shell
