#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "core/inspect/run/run_state.h"
#include "shell/fuzz/witness.h"

namespace spillway::fuzz {

/// The lines whose instructions the machine runs, beside those at which the trace stops.
class Footprints {
 public:
  explicit Footprints(const Compilation& compilation);

  /// Before the instruction at an address. It says what is wrong with running that, if anything is.
  std::string noteInstruction(uint64_t address);
  StopId noteStop(const inspect::RunState& state);
  /// A fault of a stop that counts once its line goes on to do its work. In this copy it may have none.
  void complainIfWorks(StopId stop, const std::string& complaint) { complaints_.try_emplace(stop, complaint); }

  bool hasCode(Line line) const { return withCode_.contains(line); }
  bool hasWorked(StopId stop) const { return visits_[stop].hasWorked; }
  /// Whether code of a line has run since the last stop that was in turn, and no stop accounts for that.
  bool hasRunUnannounced(Line line) const { return lately_.contains(line) && !announced_.contains(line); }
  bool hasRunAndNeverStopped(Line line) const { return run_.contains(line) && !latestStops_.contains(line); }

 private:
  struct Visit {
    Op op;
    bool hasWorked = false;
  };

  const Compilation& compilation_;
  std::set<Line> withCode_;
  std::set<Line> run_;
  IdMap<StopId, Visit> visits_;
  std::map<Line, StopId> latestStops_;  // by line
  std::map<StopId, std::string> complaints_;

  // From the last stop that was in turn on.
  std::set<Line> lately_;
  std::set<Line> announced_;
};

}  // namespace spillway::fuzz
