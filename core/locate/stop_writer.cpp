#include "core/locate/stop_writer.h"

#include <algorithm>
#include <map>
#include <utility>

namespace spillway::locate {
namespace {

/// The function's own parameters that it never assigns.
std::vector<LocalId> findUnchangingLocals(const lir::Trails& trails) {
  IdMap<LocalId, bool> isAssigned(trails.localCount);
  for (const Point& point : trails.points) {
    for (const lir::Binding& binding : point.writes.of(trails.bindings)) {
      if (point.is != Point::Is::Entry && binding.local != kNo<LocalId>) isAssigned[binding.local] = true;
    }
  }
  std::vector<LocalId> locals;
  for (const lir::Binding& parameter : trails.parameters) {
    if (!isAssigned[parameter.local]) locals.push_back(parameter.local);
  }
  return locals;
}

}  // namespace

StopWriter::StopWriter(const Compiled& compiled, Tracker& tracker, Journal& journal, object::Locations& table)
    : compiled_(compiled),
      trails_(compiled.function.trails),
      tracker_(tracker),
      journal_(journal),
      table_(table),
      stopping_(findStopping(compiled)),
      approaches_(compiled),
      unchanging_(findUnchangingLocals(trails_)) {}

void StopWriter::notePoint(PointId point, Cursor at) {
  if (stopping_[point] != Stopping::InTurn) return;
  const Site& site = trails_.points[point].site;
  if (!at.hasCodeLeft()) return stopOnTheWayOut(site, at.block);
  table_.stops.push_back({at.next, site, journal_.mark(at.next)});
}

void StopWriter::stopOnTheWayOut(const Site& site, lir::BlockId block) {
  const auto successors = compiled_.function.successors[block];
  if (successors.size() != 1) return;
  const uint32_t following = compiled_.code.blockStarts[successors[0]];
  const object::Moment moment = journal_.mark(following);
  for (const lir::BlockId from : approaches_.through(block))
    table_.stops.push_back({.instruction = following, .site = site, .moment = moment, .onlyFrom = publicIdOf(from)});
}

void StopWriter::noteCodeOf(PointId point, Cursor at) {
  const bool goesOn = point == point_ && at.block == block_;
  point_ = point;
  block_ = at.block;
  if (goesOn || stopping_[point] != Stopping::Ahead || !at.hasCodeLeft()) return;
  preview(point);
  table_.stops.push_back({at.next, trails_.points[point].site, journal_.mark(at.next), true});
}

void StopWriter::preview(PointId point) {
  std::map<LocalId, ValueId>& shown = table_.chronicle.previews[journal_.next()];
  for (const LocalId local : unchanging_) shown[local] = tracker_.known[local];
  for (const auto& [local, name] : trails_.points[point].reads.of(trails_.bindings))
    shown[local] = tracker_.isStackArray(local) ? tracker_.known[local] : tracker_.valueOf(name);
}

// Those on the way back to a loop's header were made after the header's own, and come before them in a run.
void StopWriter::finish() {
  const auto rankOf = [&](const object::Stop& stop) {
    return std::pair(stop.instruction, stop.moment < table_.instructions[stop.instruction].before);
  };
  std::stable_sort(table_.stops.begin(), table_.stops.end(),
                   [&](const object::Stop& a, const object::Stop& b) { return rankOf(a) < rankOf(b); });
}

}  // namespace spillway::locate
