#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/inspect/run/variables.h"
#include "shell/fuzz/witness.h"

namespace spillway::fuzz {

/// All that a trace shows at one place, to be held against the witness at one statement after another.
class Sighting {
 public:
  explicit Sighting(const inspect::RunState& state);

  /// Whether the witness is at the same statement, in the same calls.
  bool isWhere(const Witness& witness) const;
  /// The first thing that is shown otherwise than the witness has it, or nothing. It must be at the same place.
  std::string findDifference(const Witness& witness) const;
  /// Tells the witness which of its objects and arrays compiled code really has, and where.
  void noteAllocated(Witness& witness) const;

  const std::vector<inspect::VariableState>& innermost() const { return frames_.back(); }
  size_t depth() const { return frames_.size(); }
  uint64_t valueCount() const;

 private:
  const inspect::RunState& state_;
  std::vector<inspect::Frame> places_;
  std::vector<std::vector<inspect::VariableState>> frames_;
};

}  // namespace spillway::fuzz
