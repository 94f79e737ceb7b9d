#include "shell/run/run.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/engines/call_text.h"
#include "core/front/compile.h"
#include "core/render/json.h"
#include "shell/engines/engines.h"
#include "shell/flags/call_request.h"
#include "shell/io/ending.h"
#include "shell/io/input.h"
#include "shell/io/terminal.h"
#include "shell/run/streams.h"
#include "shell/system/interruption.h"

namespace spillway::shell {
namespace {

struct RunRequest : CallRequest {
  std::optional<Engine> engine;
  std::vector<std::string> afterDashes;
};

/// Only the stepper sees a violation, so it goes through the start of what the CPU has run, with the same input.
std::vector<Violation> violationsInReplay(const Loaded& loaded, Call call, std::string_view input) {
  constexpr uint64_t kFuelOfReplay = 5'000'000;
  call.input = spillway::Input(std::string(input));
  const std::unique_ptr<Run> replay = Run::start(Engine::Stepper, loaded.compilation, call);
  const std::optional<Outcome> outcome = replay->advance(kFuelOfReplay);
  return outcome ? outcome->violations : replay->abandon().violations;
}

/// It prints all but how the call has ended.
Outcome perform(const RunRequest& request, const Loaded& loaded, const Call& call) {
  Engines engines(&deferInterruptions());
  Streams streams(!request.json);
  Engine engine = request.engine.value_or(Engine::Native);
  Outcome outcome = streams.run(engines, engine, loaded.compilation, call, request.timeoutSeconds);
  if (outcome.status == Status::Skipped && !request.engine) {
    printError(fmt::format("spillway: note: using the stepper: {}\n", outcome.message));
    engine = Engine::Stepper;
    outcome = streams.run(engines, engine, loaded.compilation, call, request.timeoutSeconds);
  }
  const bool isSettled = request.engine || engine == Engine::Stepper || outcome.status == Status::Interrupted;
  if (!isSettled && loaded.compilation->program().hasAssembly())
    outcome.violations = violationsInReplay(loaded, call, streams.input());
  if (request.json) {
    printJson([&](JsonWriter& json) { render::writeRun(json, *loaded.compilation, call, engine, outcome); });
  } else {
    printViolations(*loaded.compilation, outcome);
  }
  return outcome;
}

ExitStatus runFunction(const RunRequest& request, const Loaded& loaded) {
  if (!loaded.ok()) return ExitStatus::BadInput;
  const Result<Call> call = loaded.callOf(request.function, request.arguments);
  if (!call) return refuse(call.error());
  const Outcome outcome = perform(request, loaded, *call);
  if (!request.json && !isOutputLost()) printEnding(*loaded.compilation, *call, outcome, request.timeoutSeconds);
  yieldToInterruption();
  return exitStatusOf(outcome);
}

ExitStatus runProgram(const RunRequest& request, const Loaded& loaded, std::span<const std::string> arguments) {
  if (!loaded.ok()) return ExitStatus::NotTheProgramsOwn;
  const Compilation& compilation = *loaded.compilation;
  const Result<Call> call = callOfProgram(compilation, loaded.name, arguments);
  if (!call) {
    refuse(call.error());
    return ExitStatus::NotTheProgramsOwn;
  }
  const Outcome outcome = perform(request, loaded, *call);
  const bool hasReturned = outcome.status == Status::Returned;
  if (!request.json && !hasReturned && !isOutputLost())
    printEnding(compilation, *call, outcome, request.timeoutSeconds);
  yieldToInterruption();
  if (!hasReturned || isOutputLost()) return ExitStatus::NotTheProgramsOwn;
  const bool hasStatus = outcome.hasExited || compilation.program().functions[call->function].resultType != Type::None;
  return static_cast<ExitStatus>(hasStatus ? static_cast<uint8_t>(outcome.value) : 0);
}

ExitStatus run(RunRequest request) {
  if (!request.function) setStatusOfFault(ExitStatus::NotTheProgramsOwn);
  const Loaded loaded = load(request.input, request.intake, request.settings());
  // Without a `main`, the words after `--` can only be a function and its arguments.
  std::vector<std::string>& words = request.afterDashes;
  if (!request.function && !words.empty() && loaded.ok() && !entryOf(loaded.compilation->program())) {
    request.function = words.front();
    words.erase(words.begin());
  }
  if (!request.function && (loaded.call.empty() || !words.empty())) return runProgram(request, loaded, words);
  setStatusOfFault(ExitStatus::InternalFault);
  request.arguments.insert(request.arguments.end(), words.begin(), words.end());
  return runFunction(request, loaded);
}

std::vector<Flag> flagsOf(RunRequest& request) {
  return request.flagsAround(
      {flag::choice("--engine", "What runs it (default: native, or else the stepper)", kEngineNames, request.engine)},
      "the call that a link was stepping, or else the whole program, with the words after -- for its arguments");
}

}  // namespace

Command runCommand() {
  const auto request = std::make_shared<RunRequest>();
  return {.name = "run",
          .summary = "Call one function and print its result, or run a whole program",
          .examples = {"spillway run sum.sir sum 10", "spillway run floats.sir clamp -inf 0.5 --engine interp --json",
                       "echo 3 4 | spillway run program.sir -- first second"},
          .flags = flagsOf(*request),
          .run = [request] { return run(*request); },
          .afterDashes = &request->afterDashes};
}

}  // namespace spillway::shell
