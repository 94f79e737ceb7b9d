#pragma once

#include <optional>
#include <vector>

#include "core/regalloc/allocation.h"

namespace spillway::regalloc {

/// Loops as stretches of the code, from a block to the last that jumps back to it. That is only an estimate of where
/// time goes, which is all that it is used for, and it holds up for irreducible graphs.
class Loops {
 public:
  explicit Loops(const lir::Function& function);

  /// The innermost loop around a position.
  std::optional<Range> around(Position position) const {
    if (loops_.size() == 1) return std::nullopt;
    const uint32_t loop = loopOf_[instructionAt(position)];
    return loop == 0 ? std::nullopt : std::optional(loops_[loop].range);
  }
  uint32_t depthAt(Position position) const { return loops_[loopOf_[instructionAt(position)]].depth; }

  /// The outermost loop around a position that does not hold all of `whole`.
  std::optional<Range> outermostPartOf(Range whole, Position position) const;

  /// A guess at how often a position is passed.
  uint64_t weightAt(Position position) const;

  /// The best place for a move that may go from `earliest` up to `latest`: before as many loops as it can get.
  Position hoist(Position earliest, Position latest) const;

 private:
  struct Loop {
    Range range;
    uint32_t parent;
    uint32_t depth;
  };

  std::vector<Loop> loops_;  // the first stands for the whole function
  std::vector<uint32_t> loopOf_;
};

inline Range rangeOf(const lir::Block& block) {
  return {earlyOf(block.instructions.first), earlyOf(block.instructions.end())};
}

}  // namespace spillway::regalloc
