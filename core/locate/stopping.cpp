#include "core/locate/stopping.h"

#include <set>
#include <utility>

namespace spillway::locate {
namespace {

using StatementId = std::pair<FunctionId, uint32_t>;

StatementId statementOf(const Point& point, const lir::Trails& trails) {
  return {trails.frames[point.site.frame].function, point.site.statement};
}

// A line with an effect is counted. So it stops in every copy if it has code in any, and never where it may not run.
Stopping stoppingOf(const Point& point, bool hasCodeInPlace, bool hasEffectSomewhere) {
  if (point.isSpeculated) return point.is == Point::Is::Statement ? Stopping::Ahead : Stopping::Never;
  switch (point.is) {
    case Point::Is::Entry:
    case Point::Is::InlinedCall:
      return Stopping::InTurn;
    case Point::Is::Label:
      return hasCodeInPlace ? Stopping::InTurn : Stopping::Never;
    case Point::Is::Statement:
      return hasCodeInPlace ? Stopping::InTurn : Stopping::Ahead;
    case Point::Is::Effect:
      return hasEffectSomewhere ? Stopping::InTurn : Stopping::Never;
    case Point::Is::Return:
      break;
  }
  return Stopping::Never;
}

}  // namespace

IdMap<PointId, Stopping> findStopping(const Compiled& compiled) {
  const lir::Trails& trails = compiled.function.trails;
  IdMap<PointId, bool> hasCodeInPlace(trails.points.size());
  std::set<StatementId> effects;
  for (const emit::Provenance& origin : compiled.code.provenance) {
    if (origin.cue.turn == Turn::Ahead || origin.purpose == emit::Purpose::AlignLoop) continue;
    const Point& point = trails.points[origin.cue.point];
    hasCodeInPlace[origin.cue.point] = true;
    if (point.is == Point::Is::Effect) effects.insert(statementOf(point, trails));
  }

  IdMap<PointId, Stopping> stopping;
  for (const PointId id : trails.points.ids()) {
    const Point& point = trails.points[id];
    stopping.add(stoppingOf(point, hasCodeInPlace[id], effects.contains(statementOf(point, trails))));
  }
  return stopping;
}

}  // namespace spillway::locate
