#include "web/document/sliced_run.h"

#include <utility>

#include "core/base/limits.h"

namespace spillway::web {

SlicedRun::SlicedRun(Engine engine, std::shared_ptr<const Compilation> compilation, const Call& call)
    : run_(Run::start(engine, std::move(compilation), call)) {}

std::optional<Outcome> SlicedRun::advanceUntil(Clock::time_point deadline) {
  constexpr uint64_t kFuelBetweenLooks = 20'000;
  const Clock::time_point start = Clock::now();
  do {
    if (std::optional<Outcome> outcome = run_->advance(kFuelBetweenLooks)) return outcome;
  } while (Clock::now() < deadline);

  spent_ += Clock::now() - start;
  if (spent_.count() >= limits::kRunSeconds) return run_->abandon();
  return std::nullopt;
}

}  // namespace spillway::web
