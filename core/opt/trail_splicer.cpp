#include "core/opt/trail_splicer.h"

#include <optional>
#include <utility>

#include "core/ssa/vectors.h"

namespace spillway::opt {

// Bodies are inlined as they were written, so the callee has just its own frame.
TrailSplicer::TrailSplicer(ssa::Function& function, ssa::BlockId block, ssa::ValueId call, const ssa::Function& callee)
    : function_(function), trails_(function.trails), callee_(callee) {
  if (!trails_.areKept()) return;
  const PointId point = function.origins[call].cue.point;
  frame_ = trails_.addFrame(callee.id, trails_.points[point].site, callee.variables.size());
  cutAt(point, function.blocks[block]);
  adoptPoints();
}

// It is the first half that gets a new point, since its code is all at hand.
void TrailSplicer::cutAt(PointId call, ssa::Block& block) {
  rest_ = block.trail;
  block.trail = trails_.takeBefore(call, rest_);
  Point& second = trails_.points[call];
  second.is = Point::Is::Return;
  second.callee = frame_;
  const Slice reads = std::exchange(second.reads, {});
  const PointId first =
      trails_.append(block.trail, {.is = Point::Is::InlinedCall, .site = second.site, .reads = reads});
  for (auto value = block.code.rbegin(); value != block.code.rend(); ++value) {
    Cue& cue = function_.origins[*value].cue;
    // The states of outer frames stand in between.
    if (cue.point != call && !isDescription(function_.opOf(*value))) break;
    if (cue.point == call) cue.point = first;
  }
}

void TrailSplicer::adoptPoints() {
  const ssa::Trails& callee = callee_.trails;
  firstPoint_ = trails_.points.size();
  bindings_ = {static_cast<uint32_t>(trails_.bindings.size()), static_cast<uint32_t>(callee.bindings.size())};
  for (const ssa::Binding& binding : callee.bindings)
    trails_.bindings.push_back({trails_.frames[frame_].localFor(VariableId{indexOf(binding.local)}), binding.value});
  for (Point point : callee.points) {
    point.site.frame = frame_;
    point.reads.first += bindings_.first;
    point.writes.first += bindings_.first;
    point.next = copyOf(point.next);
    trails_.points.add(point);
  }
}

void TrailSplicer::adoptValues(const IdMap<ssa::ValueId, ssa::ValueId>& copies) {
  trails_.rewrite(bindings_, [&](ssa::ValueId original) {
    if (copies[original] != kNo<ssa::ValueId>) return copies[original];
    const std::optional<WideBits> bits = ssa::knownBitsOf(callee_, original);
    return bits ? trails_.addConstant({callee_.typeOf(original), *bits}) : kNo<ssa::ValueId>;
  });
}

}  // namespace spillway::opt
