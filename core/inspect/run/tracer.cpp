#include "core/inspect/run/tracer.h"

#include <algorithm>
#include <utility>

#include "core/convention/checker.h"

namespace spillway::inspect {

Tracer::Tracer(std::shared_ptr<const Compilation> compilation, const Call& call, std::set<Line> lines)
    : compilation_(std::move(compilation)),
      lines_(std::move(lines)),
      addresses_(addressesOf(*compilation_, lines_)),
      machine_(convention::startMachine(compilation_->image(), launchOf(*compilation_, call))),
      stops_(stopsOf(*compilation_, machine_)) {}

std::optional<RunState> Tracer::advance(uint64_t fuel) {
  const uint64_t start = machine_.fuelSpent();
  while (true) {
    while (passed_ < stops_.size()) {
      const Stop& stop = stops_[passed_++];
      if (!wants(stop)) continue;
      // A program that has overwritten its stack may have no frames to show.
      if (RunState state(*compilation_, machine_, stop); !state.frames().empty()) return state;
    }
    if (machine_.outcome() || machine_.fuelSpent() - start >= fuel) return std::nullopt;
    machine_.step();
    if (!mayStop()) continue;
    stops_ = stopsOf(*compilation_, machine_);
    passed_ = 0;
  }
}

bool Tracer::mayStop() const {
  if (lines_.empty() || machine_.vm().isInterpreting()) return true;
  return std::binary_search(addresses_.begin(), addresses_.end(), machine_.registers().rip);
}

}  // namespace spillway::inspect
