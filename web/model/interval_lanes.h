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
    StayReport stay;
    bool isSplit = false;  // the value has come here from another place
  };

  /// Those that lie at least partly between two heights.
  std::span<const Bar> barsWithin(Tick from, Tick to) const;
  std::span<const UseReport> usesWithin(Tick from, Tick to) const;

  std::string title;
  VariableId variable = kNo<VariableId>;
  std::vector<Bar> bars;
  std::vector<UseReport> uses;
  size_t longestLocation = 0;
};

/// The variables' lanes in the order in which they start, and then the temporaries'.
std::vector<Lane> lanesOf(const IntervalReport& intervals, const FunctionReport& function);

/// The spill that says most about an instruction: one of a variable that it moves, or else one that it causes.
std::optional<uint32_t> spillConcerning(uint32_t instruction, const IntervalReport& intervals,
                                        const FunctionReport& function);

}  // namespace spillway::web
