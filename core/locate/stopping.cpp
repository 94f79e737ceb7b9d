#include "core/locate/stopping.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

namespace spillway::locate {
namespace {

/// Which turns a point has code in.
struct Code {
  bool isOwn = false;
  bool isAhead = false;
  bool isAside = false;

  void add(Turn turn) { (turn == Turn::Own ? isOwn : turn == Turn::Ahead ? isAhead : isAside) = true; }
  bool exists() const { return isOwn || isAhead || isAside; }
};

/// A statement that has code in one of its copies stops in all, so that a breakpoint counts what the source does.
class StopChooser {
 public:
  explicit StopChooser(const Compiled& compiled)
      : compiled_(compiled), trails_(compiled.function.trails), ofPoints_(trails_.points.size()) {
    findCode();
    findFoldedCopies();
  }

  Stopping stoppingOf(PointId id) const {
    const Point& point = trails_.points[id];
    if (stopsAhead(id)) return Stopping::Ahead;
    if (point.isSpeculated) return Stopping::Never;
    switch (point.is) {
      case Point::Is::Entry:
      case Point::Is::InlinedCall:
        return Stopping::InTurn;
      case Point::Is::Statement:
      case Point::Is::Effect:
        return hasCodeInTurn(point) ? Stopping::InTurn : Stopping::Never;
      case Point::Is::Label:  // only some copies of a loop have code there, so its stops would count nothing
      case Point::Is::Return:
        break;
    }
    return Stopping::Never;
  }

 private:
  using StatementId = std::pair<FunctionId, uint32_t>;

  StatementId statementOf(const Point& point) const {
    return {trails_.frames[point.site.frame].function, point.site.statement};
  }

  // A line with an effect is counted, so it never stops where it may not run.
  bool stopsAhead(PointId id) const {
    const Point& point = trails_.points[id];
    const Code code = ofPoints_[id];
    return point.is == Point::Is::Statement && (point.isSpeculated ? code.exists() : code.isAhead && !code.isOwn);
  }

  void findCode() {
    for (const emit::Provenance& origin : compiled_.code.provenance) {
      if (origin.purpose != emit::Purpose::AlignLoop) ofPoints_[origin.cue.point].add(origin.cue.turn);
    }
    for (const PointId id : trails_.points.ids()) {
      if (ofPoints_[id].exists()) isInTurn_[statementOf(trails_.points[id])] |= !stopsAhead(id);
    }
  }

  /// Unrolling turns a computation into a number for each round. That is its code, in the next line's instruction.
  void findFoldedCopies() {
    std::set<std::pair<FrameId, uint32_t>> seen;
    for (const lir::BlockId block : compiled_.function.blocks.ids()) {
      const std::span<const PointId> trail = trails_.pointsOf[block];
      for (size_t i = 0; i + 1 < trail.size(); ++i) {
        const Point& point = trails_.points[trail[i]];
        if (!isFoldedInto(point, trail[i + 1])) continue;
        const bool isCopy = !seen.emplace(point.site.frame, point.site.statement).second;
        if (isCopy) isInTurn_[statementOf(point)] = true;
      }
    }
  }

  bool isFoldedInto(const Point& point, PointId user) const {
    if (point.is != Point::Is::Statement || point.reads.count == 0 || point.writes.count != 1) return false;
    const lir::Binding result = trails_.bindings[point.writes.first];
    const auto anyRead = [&](const Point& reader, auto condition) {
      const std::span<const lir::Binding> reads = reader.reads.of(trails_.bindings);
      return std::any_of(reads.begin(), reads.end(), condition);
    };
    const bool isConstant =
        indexOf(result.value) < compiled_.function.vregs.size() && compiled_.function.vregs[result.value].isConstant;
    return isConstant && ofPoints_[user].isOwn &&
           !anyRead(point, [&](lir::Binding read) { return read.value == result.value; }) &&
           anyRead(trails_.points[user], [&](lir::Binding read) { return read.local == result.local; });
  }

  bool hasCodeInTurn(const Point& point) const {
    const StatementId statement = statementOf(point);
    const auto found = isInTurn_.find(statement);
    if (found != isInTurn_.end()) return found->second;
    return point.site.frame != kOwnFrame && compiled_.hasCodeAlone(statement.first, point.site.position);
  }

  const Compiled& compiled_;
  const lir::Trails& trails_;
  IdMap<PointId, Code> ofPoints_;
  std::map<StatementId, bool> isInTurn_;  // for each that has code, whether any of that stops in its turn
};

}  // namespace

IdMap<PointId, Stopping> findStopping(const Compiled& compiled) {
  const StopChooser chooser(compiled);
  IdMap<PointId, Stopping> stopping;
  for (const PointId id : compiled.function.trails.points.ids()) stopping.add(chooser.stoppingOf(id));
  return stopping;
}

}  // namespace spillway::locate
