#include "web/model/interval_lanes.h"

#include <algorithm>
#include <iterator>
#include <map>

namespace spillway::web {
namespace {

void append(Lane& lane, const ValueReport& value) {
  const StayReport* previous = nullptr;
  for (const StayReport& stay : value.stays) {
    lane.bars.push_back({stay, previous && previous->location != stay.location});
    lane.longestLocation = std::max(lane.longestLocation, stay.location.size());
    previous = &stay;
  }
  const auto isWithinLife = [&](UseReport use) {
    return value.stays[0].from <= use.at && use.at <= value.stays.back().to;
  };
  std::copy_if(value.uses.begin(), value.uses.end(), std::back_inserter(lane.uses), isWithinLife);
}

}  // namespace

std::span<const Lane::Bar> Lane::barsWithin(Tick from, Tick to) const {
  const auto first =
      std::partition_point(bars.begin(), bars.end(), [&](const Bar& bar) { return bar.stay.to <= from; });
  const auto end = std::partition_point(first, bars.end(), [&](const Bar& bar) { return bar.stay.from < to; });
  return std::span(bars).subspan(first - bars.begin(), end - first);
}

std::span<const UseReport> Lane::usesWithin(Tick from, Tick to) const {
  const auto first = std::partition_point(uses.begin(), uses.end(), [&](UseReport use) { return use.at < from; });
  const auto end = std::partition_point(first, uses.end(), [&](UseReport use) { return use.at < to; });
  return std::span(uses).subspan(first - uses.begin(), end - first);
}

std::vector<Lane> lanesOf(const IntervalReport& intervals, const FunctionReport& function) {
  std::vector<Lane> lanes;
  std::map<VariableId, std::multimap<Tick, size_t>> lanesByEnd;
  for (const ValueReport& value : intervals.values) {
    std::multimap<Tick, size_t>& own = lanesByEnd[value.variable];
    size_t index = lanes.size();
    // The lane that was in use last, so that a value follows on from the one that it was made of.
    if (auto free = own.upper_bound(value.stays[0].from); free != own.begin()) {
      index = (--free)->second;
      own.erase(free);
    } else {
      lanes.push_back(
          {value.variable == kNo<VariableId> ? "temp" : function.variables[value.variable].name, value.variable});
    }
    append(lanes[index], value);
    own.emplace(value.stays.back().to, index);
  }
  std::stable_partition(lanes.begin(), lanes.end(), [](const Lane& lane) { return lane.variable != kNo<VariableId>; });
  return lanes;
}

std::optional<uint32_t> spillConcerning(uint32_t instruction, const IntervalReport& intervals,
                                        const FunctionReport& function) {
  const InstructionReport& report = function.instructions[instruction];
  const auto touches = [&](const SpillReport& spill) {
    if (!report.slot || function.frame.slots[*report.slot].address != spill.location) return false;
    return std::find(report.variables.begin(), report.variables.end(), spill.variable) != report.variables.end();
  };
  std::optional<uint32_t> touched;
  std::optional<uint32_t> caused;
  for (uint32_t index = 0; index < intervals.spills.size(); ++index) {
    const SpillReport& spill = intervals.spills[index];
    if (touches(spill) && (!touched || spill.instruction <= instruction)) touched = index;
    if (!caused && (spill.cause == instruction || spill.instruction == instruction)) caused = index;
  }
  return touched ? touched : caused;
}

}  // namespace spillway::web
