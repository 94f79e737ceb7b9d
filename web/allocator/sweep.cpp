#include "web/allocator/sweep.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace spillway::web {

Sweep Sweep::of(const AllocatorWalk& walk) {
  constexpr size_t kLongestList = 600;
  using inspect::IntervalId;
  using Is = inspect::ScanReplay::Is;
  const inspect::ScanReplay& scan = walk.scan();
  const auto isEarlier = [&](IntervalId a, IntervalId b) {
    return std::pair(scan.intervals()[a].life.from, a) < std::pair(scan.intervals()[b].life.from, b);
  };
  std::vector<IntervalId> ids;
  for (const IntervalId id : scan.intervals().ids()) ids.push_back(id);
  std::sort(ids.begin(), ids.end(), isEarlier);

  Sweep sweep;
  IdMap<lir::VReg, size_t> rowOf(walk.run().values.size(), SIZE_MAX);
  for (const IntervalId id : ids) {
    const inspect::ScanReplay::Interval& interval = scan.intervals()[id];
    size_t& row = rowOf[interval.vreg];
    if (row == SIZE_MAX) {
      row = sweep.rows.size();
      sweep.rows.emplace_back();
    }
    sweep.rows[row].push_back(id);
    if (walk.lastScanStep() != nullptr && walk.lastScanStep()->interval == id) sweep.litRow = row;

    const Is state = scan.stateOf(id);
    sweep.unhandled += state == Is::Unhandled ? 1 : 0;
    if (state == Is::Unhandled || state == Is::Handled) continue;
    std::string& list = state == Is::Active ? sweep.active : state == Is::Inactive ? sweep.inactive : sweep.onStack;
    if (list.size() > kLongestList) {
      if (!list.ends_with("…")) list += ", …";
      continue;
    }
    list += (list.empty() ? "" : ", ") + walk.run().values[interval.vreg].name;
    if (state != Is::OnStack) list += fmt::format(" in {}", nameOf(interval.reg));
  }
  return sweep;
}

}  // namespace spillway::web
