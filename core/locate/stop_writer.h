#pragma once

#include <cstdint>
#include <vector>

#include "core/locate/approaches.h"
#include "core/locate/journal.h"
#include "core/locate/stopping.h"
#include "core/locate/tracker.h"

namespace spillway::locate {

/// How far a walk through the machine instructions has come.
struct Cursor {
  lir::BlockId block{};
  uint32_t next = 0;
  uint32_t end = 0;  // of the block's

  bool hasCodeLeft() const { return next < end; }
};

/// Adds the table's stops, as a walk comes to their points.
class StopWriter {
 public:
  StopWriter(const Compiled& compiled, Tracker& tracker, Journal& journal, object::Locations& table);

  /// A point has just started.
  void notePoint(PointId point, Cursor at);
  /// The code that follows is for this point.
  void noteCodeOf(PointId point, Cursor at);
  /// Has the next moment show only what a point is sure to find, whenever the source comes to it.
  void preview(PointId point);

  void finish();

 private:
  void stopOnTheWayOut(const Site& site, lir::BlockId block);

  const Compiled& compiled_;
  const lir::Trails& trails_;
  Tracker& tracker_;
  Journal& journal_;
  object::Locations& table_;
  IdMap<PointId, Stopping> stopping_;
  Approaches approaches_;
  std::vector<LocalId> unchanging_;

  // Of the latest code.
  PointId point_ = kNo<PointId>;
  lir::BlockId block_{};
};

}  // namespace spillway::locate
