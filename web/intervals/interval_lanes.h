#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/inspect/code/interval_report.h"
#include "core/inspect/code/report.h"

namespace spillway::web {

/// A column of values that are never live together: those of one variable, or some that have no name.
struct Lane {
  struct Bar {
    inspect::StayReport stay;
    std::string place;     // its location, in words
    bool isSplit = false;  // the value has come here from another place
  };

  bool isNamed() const { return variable != kNo<LocalId>; }
  /// Those that lie at least partly between two heights.
  std::span<const Bar> barsWithin(Tick from, Tick to) const;
  std::span<const inspect::UseReport> usesWithin(Tick from, Tick to) const;

  std::string name;   // as the source has it
  std::string title;  // which also tells it from its namesakes
  LocalId variable = kNo<LocalId>;
  std::vector<Bar> bars;
  std::vector<inspect::UseReport> uses;
  size_t longestPlace = 0;
};

/// The variables' lanes in the order in which they start, and then the temporaries'. A value that several
/// variables have is in the lane of each.
std::vector<Lane> lanesOf(const inspect::IntervalReport& intervals);

std::optional<uint32_t> firstSpillOf(LocalId variable, std::span<const Lane> lanes);

/// The spill that says most about an instruction: one of the value that it takes to or from a slot, or else one that it
/// causes.
std::optional<uint32_t> spillConcerning(uint32_t instruction, const inspect::FunctionReport& function);

}  // namespace spillway::web
