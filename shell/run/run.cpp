#include "shell/run/run.h"

#include <memory>

#include <fmt/format.h>

#include "core/front/compile.h"
#include "core/render/json.h"
#include "shell/engines/engines.h"
#include "shell/flags/call_request.h"
#include "shell/io/ending.h"
#include "shell/io/input.h"
#include "shell/io/terminal.h"
#include "shell/system/interruption.h"

namespace spillway::shell {
namespace {

struct RunRequest : CallRequest {
  std::optional<Engine> engine;
};

ExitStatus run(const RunRequest& request) {
  const Loaded loaded = load(request.input, request.compiler);
  if (!loaded.ok()) return ExitStatus::BadInput;
  const Result<Call> call = loaded.callOf(request.function, request.arguments);
  if (!call) return refuse(call.error());

  Engines engines(&deferInterruptions());
  Engine engine = request.engine.value_or(Engine::Native);
  Outcome outcome = engines.run(engine, loaded.compilation, *call, request.timeoutSeconds);
  if (outcome.status == Status::Skipped && !request.engine) {
    printError(fmt::format("spillway: note: using the stepper: {}\n", outcome.message));
    engine = Engine::Stepper;
    outcome = engines.run(engine, loaded.compilation, *call, request.timeoutSeconds);
  }

  if (request.json) {
    printJson([&](JsonWriter& json) { render::writeRun(json, *loaded.compilation, *call, engine, outcome); });
  } else {
    printUsersText(outcome.output);
    printEnding(*loaded.compilation, *call, outcome, request.timeoutSeconds);
  }
  yieldToInterruption();
  return exitStatusOf(outcome);
}

std::vector<Flag> flagsOf(RunRequest& request) {
  return request.flagsAround(
      {flag::choice("--engine", "What runs it (default: native, or else the stepper)", kEngineNames, request.engine)});
}

}  // namespace

Command runCommand() {
  const auto request = std::make_shared<RunRequest>();
  return {.name = "run",
          .summary = "Call one function, and print its output and result",
          .examples = {"spillway run sum.sir sum 10", "spillway run floats.sir clamp -inf 0.5 --engine interp --json"},
          .flags = flagsOf(*request),
          .run = [request] { return run(*request); }};
}

}  // namespace spillway::shell
