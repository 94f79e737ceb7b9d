#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "core/engines/run.h"
#include "core/inspect/run/run_state.h"

namespace spillway::inspect {

/// One call, run from stop to stop. It only goes forwards, and so keeps nothing of the past.
class Tracer {
 public:
  /// It stops at these lines or, if there are none, at every statement.
  Tracer(std::shared_ptr<const Compilation> compilation, const Call& call, std::set<Line> lines = {});

  /// The state at the next stop, unless the run ends or about `fuel` is spent first. It is good until the next use.
  std::optional<RunState> advance(uint64_t fuel);

  const stepper::Machine& machine() const { return machine_; }
  /// Between stops, and at the end.
  RunState state() const { return {*compilation_, machine_}; }

 private:
  bool mayStop() const;
  bool wants(const Stop& stop) const { return lines_.empty() ? !stop.isHeader : lines_.contains(stop.line); }

  std::shared_ptr<const Compilation> compilation_;
  std::set<Line> lines_;
  std::vector<uint64_t> addresses_;
  stepper::Machine machine_;
  std::vector<Stop> stops_;  // of the present step
  size_t passed_ = 0;
};

}  // namespace spillway::inspect
