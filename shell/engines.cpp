#include "shell/engines.h"

#include <chrono>

namespace spillway::shell {

Outcome Engines::run(Engine engine, const std::shared_ptr<const Compilation>& compilation, const Call& call,
                     double timeoutSeconds) {
  if (engine == Engine::Native) return runner_.run(compilation->image(), launchOf(*compilation, call), timeoutSeconds);
  constexpr uint64_t kFuelBetweenLooks = 200'000;
  const auto start = std::chrono::steady_clock::now();
  const std::unique_ptr<Run> run = Run::start(engine, compilation, call);
  do {
    if (std::optional<Outcome> outcome = run->advance(kFuelBetweenLooks)) return std::move(*outcome);
  } while (std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() < timeoutSeconds);
  return run->abandon();
}

}  // namespace spillway::shell
