#pragma once

#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/ir/trail.h"
#include "core/ssa/frame_state.h"

namespace spillway::ssa {

/// One block's points. They are linked in a ring, so the last is all that it needs.
struct Trail {
  PointId last = kNo<PointId>;

  bool empty() const { return last == kNo<PointId>; }
};

using Binding = spillway::Binding<ValueId>;

/// Which points of the original have become which of a copy.
class PointCopies {
 public:
  void add(PointId original, PointId copy) { copies_[original] = copy; }

  /// A point that was not copied stands for itself.
  void redirect(Origin& origin) const {
    if (const auto copy = copies_.find(origin.cue.point); copy != copies_.end()) origin.cue.point = copy->second;
  }

 private:
  std::unordered_map<PointId, PointId> copies_;
};

/// All the trails of a function. They are empty unless it is being described, and then nothing here costs anything.
struct Trails : TrailOutline {
  std::vector<Binding> bindings;
  /// Those that only the trails may need. As values of the function they would count towards its budgets.
  std::vector<TrailConstant> constants;
  std::unordered_map<ValueId, VirtualId> removedAllocations;

  static constexpr uint32_t kFirstConstant = 1U << 31;
  static ValueId constantAt(size_t index) { return idAt<ValueId>(kFirstConstant + index); }
  ValueId addConstant(const TrailConstant& constant);

  /// A frame, with a local for each of so many variables.
  FrameId addFrame(FunctionId function, Site call, uint32_t variableCount);

  PointId append(Trail& trail, const Point& point);
  void join(Trail& trail, Trail following);
  /// Takes the points before `point` away, as a trail of their own.
  Trail takeBefore(PointId point, Trail& trail);

  /// Adds to a point's reads or writes.
  void extend(Slice& slice, std::span<const Binding> more);

  template <class Visit>
  void forEachPoint(Trail trail, Visit visit) const {
    for (PointId point = trail.last; !trail.empty();) {
      point = points[point].next;
      visit(point);
      if (point == trail.last) break;
    }
  }

  /// Applies `map` to the values that a trail names.
  template <class Map>
  void rewrite(Trail trail, Map map) {
    forEachPoint(trail, [&](PointId point) {
      rewrite(points[point].reads, map);
      rewrite(points[point].writes, map);
    });
  }

  template <class Map>
  void rewrite(Slice slice, Map map) {
    for (Binding& binding : slice.of(bindings)) {
      if (binding.value != kNo<ValueId>) binding.value = map(binding.value);
    }
  }

  /// New points like those of `original`, which name the same values.
  Trail copy(Trail original, PointCopies& copies);

 private:
  Slice copy(Slice slice);
};

}  // namespace spillway::ssa
