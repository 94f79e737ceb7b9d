#include "shell/engines/engines.h"

#include "shell/system/processor_time.h"

namespace spillway::shell {

Outcome Engines::run(Engine engine, const std::shared_ptr<const Compilation>& compilation, const Call& call,
                     double timeoutSeconds) {
  if (engine == Engine::Native) return runOnCpu(*compilation, call, timeoutSeconds);
  return finish(*Run::start(engine, compilation, call), timeoutSeconds);
}

Outcome Engines::runOnCpu(const Compilation& compilation, const Call& call, double timeoutSeconds) {
  Outcome outcome = runner_.run(compilation.image(), launchOf(compilation, call), timeoutSeconds, stop_);
  seconds_ = runner_.secondsOfLastRun();
  // A runner that is still starting dies of the signal.
  const bool isUnfinished = outcome.status == Status::TimedOut || outcome.status == Status::Fault;
  if (isUnfinished && isStopped()) outcome.status = Status::Interrupted;
  return outcome;
}

Outcome Engines::finish(Run& run, double timeoutSeconds, const std::function<void()>& afterEachSlice) {
  constexpr uint64_t kFuelBetweenLooks = 200'000;
  const double start = processorSeconds();
  do {
    std::optional<Outcome> outcome = run.advance(kFuelBetweenLooks);
    seconds_ = processorSeconds() - start;
    if (outcome) return std::move(*outcome);
    if (afterEachSlice) afterEachSlice();
  } while (seconds_ < timeoutSeconds && !isStopped());
  Outcome outcome = run.abandon();
  if (isStopped()) outcome.status = Status::Interrupted;
  return outcome;
}

}  // namespace spillway::shell
