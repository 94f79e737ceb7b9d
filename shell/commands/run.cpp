#include <fmt/format.h>

#include "core/render/json.h"
#include "shell/commands/commands.h"
#include "shell/engines.h"
#include "shell/input.h"
#include "shell/interruption.h"
#include "shell/terminal.h"

namespace spillway::shell {
namespace {

// On standard error, so that a script finds nothing but the program's own output and result.
void printCounters(const Counters& counters) {
  if (counters == Counters{}) return;
  std::vector<std::string> allocations;
  std::vector<std::string> others;
  for (size_t i = 0; i < counters.size(); ++i) {
    std::vector<std::string>& group = kAllocations.contains(static_cast<Counter>(i)) ? allocations : others;
    group.push_back(fmt::format("{} {}", kCounterNames[i], counters[i]));
  }
  printError(fmt::format("counters: {} {} ({}), {}\n", kAllocations.name, kAllocations.totalOf(counters),
                         fmt::join(allocations, ", "), fmt::join(others, ", ")));
}

void printOutcome(const Request& request, const Loaded& loaded, const Call& call, const Outcome& outcome) {
  const Compilation& compilation = *loaded.compilation;
  printUsersText(outcome.output);
  if (const std::optional<std::string> result = resultText(compilation, call, outcome)) print(*result + '\n');
  printCounters(outcome.counters);
  if (outcome.status == Status::Returned) return;
  const std::string limit = outcome.status == Status::TimedOut && outcome.message.empty()
                                ? fmt::format(" of {} s, which --timeout changes", request.timeoutSeconds)
                                : "";
  printError(
      fmt::format("spillway: {} {}{}\n", describe(compilation, call), describe(compilation, call, outcome), limit));
}

}  // namespace

ExitStatus run(const Request& request) {
  const Loaded loaded = load(request.inputs[0], request.settings(false));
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
    printJson([&](JsonWriter& json) { writeRun(json, *loaded.compilation, *call, engine, outcome); });
  } else {
    printOutcome(request, loaded, *call, outcome);
  }
  yieldToInterruption();
  if (outcome.status == Status::Fault) return ExitStatus::InternalFault;
  return outcome.status == Status::Returned ? ExitStatus::Success : ExitStatus::Failed;
}

}  // namespace spillway::shell
