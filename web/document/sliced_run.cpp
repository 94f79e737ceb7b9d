#include "web/document/sliced_run.h"

#include <utility>

#include "core/base/limits.h"

namespace spillway::web {

SlicedRun::SlicedRun(Engine engine, std::shared_ptr<const Compilation> compilation, const Call& call,
                     double secondsUsed)
    : run_(Run::start(engine, std::move(compilation), call)), limit_(limits::kRunSeconds - secondsUsed) {}

std::optional<Outcome> SlicedRun::advanceUntil(Clock::time_point deadline) {
  constexpr uint64_t kFuelBetweenLooks = 20'000;
  const Clock::time_point start = Clock::now();
  std::optional<Outcome> outcome;
  do {
    outcome = run_->advance(kFuelBetweenLooks);
  } while (!outcome && Clock::now() < deadline);

  spent_ += Clock::now() - start;
  return outcome || seconds() < limit_ ? outcome : run_->abandon();
}

}  // namespace spillway::web
