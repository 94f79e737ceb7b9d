#include "core/regalloc/loops.h"

namespace spillway::regalloc {
namespace {

// Deeper loops count as part of the one around them, which keeps every walk outwards short.
constexpr uint32_t kMaxDepth = 8;

}  // namespace

Loops::Loops(const lir::Function& function) : loops_{{{0, kNever}, 0, 0}} {
  loopOf_.reserve(function.instructions.size());
  uint32_t current = 0;
  for (const lir::BlockId block : function.blocks.ids()) {
    const Position start = rangeOf(function.blocks[block]).from;
    while (loops_[current].range.to <= start) current = loops_[current].parent;
    Position end = start;
    for (const lir::BlockId predecessor : function.predecessors[block])
      end = std::max(end, rangeOf(function.blocks[predecessor]).to);
    if (end > start && loops_[current].depth < kMaxDepth) {
      loops_.push_back({{start, end}, current, loops_[current].depth + 1});
      current = static_cast<uint32_t>(loops_.size() - 1);
    }
    loopOf_.resize(function.blocks[block].instructions.end(), current);
  }
}

std::optional<Range> Loops::outermostPartOf(Range whole, Position position) const {
  std::optional<Range> outermost;
  for (uint32_t loop = loopOf_[instructionAt(position)]; loop != 0; loop = loops_[loop].parent) {
    const Range range = loops_[loop].range;
    if (position < range.to && (whole.from < range.from || whole.to > range.to)) outermost = range;
  }
  return outermost;
}

uint64_t Loops::weightAt(Position position) const { return uint64_t{1} << (3 * depthAt(position)); }

Position Loops::hoist(Position earliest, Position latest) const {
  Position best = latest;
  for (uint32_t loop = loopOf_[instructionAt(latest)]; loop != 0 && loops_[loop].range.from >= earliest;
       loop = loops_[loop].parent) {
    best = loops_[loop].range.from;
  }
  return best;
}

}  // namespace spillway::regalloc
