#include "core/ssa/trails.h"

namespace spillway::ssa {

ValueId Trails::addConstant(const TrailConstant& constant) {
  constants.push_back(constant);
  return constantAt(constants.size() - 1);
}

FrameId Trails::addFrame(FunctionId function, Site call, uint32_t variableCount) {
  return frames.add({function, call, {std::exchange(localCount, localCount + variableCount), variableCount}});
}

PointId Trails::append(Trail& trail, const Point& point) {
  const PointId id = points.add(point);
  points[id].next = id;
  join(trail, {id});
  return id;
}

void Trails::join(Trail& trail, Trail following) {
  if (following.empty()) return;
  if (!trail.empty()) std::swap(points[trail.last].next, points[following.last].next);
  trail = following;
}

Trail Trails::takeBefore(PointId point, Trail& trail) {
  PointId previous = trail.last;
  while (points[previous].next != point) previous = points[previous].next;
  if (previous == trail.last) return {};
  std::swap(points[previous].next, points[trail.last].next);
  return {previous};
}

void Trails::extend(Slice& slice, std::span<const Binding> more) {
  if (slice.end() != bindings.size()) slice = copy(slice);
  bindings.insert(bindings.end(), more.begin(), more.end());
  slice.count += static_cast<uint32_t>(more.size());
}

Slice Trails::copy(Slice slice) {
  const size_t first = bindings.size();
  for (uint32_t i = slice.first; i < slice.end(); ++i) bindings.push_back(bindings[i]);
  return Slice::since(first, bindings);
}

Trail Trails::copy(Trail original, PointCopies& copies) {
  Trail trail;
  forEachPoint(original, [&](PointId id) {
    Point point = points[id];
    point.reads = copy(point.reads);
    point.writes = copy(point.writes);
    copies.add(id, append(trail, point));
  });
  return trail;
}

}  // namespace spillway::ssa
