#include "web/intervals/interval_lanes.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "core/render/places.h"

namespace spillway::web {
namespace {

/// The part of a value's life in which one variable has it, or none does.
std::vector<Lane> stretchesOf(const inspect::ValueReport& value) {
  std::map<LocalId, Lane> stretches;
  const inspect::StayReport* previous = nullptr;
  for (const inspect::StayReport& stay : value.stays) {
    const Lane::Bar bar = {stay, render::textOf(stay.location), previous && previous->location != stay.location};
    for (const inspect::VariableName& variable : stay.holders.variables) {
      const Lane empty = {variable.name, render::textOf(variable), variable.id};
      stretches.try_emplace(variable.id, empty).first->second.bars.push_back(bar);
    }
    if (stay.holders.variables.empty())
      stretches.try_emplace(kNo<LocalId>, Lane{"temp", "temp"}).first->second.bars.push_back(bar);
    previous = &stay;
  }
  std::vector<Lane> all;
  for (auto& [variable, stretch] : stretches) {
    const Tick from = stretch.bars.front().stay.from;
    const Tick to = stretch.bars.back().stay.to;
    std::copy_if(value.uses.begin(), value.uses.end(), std::back_inserter(stretch.uses),
                 [&](inspect::UseReport use) { return from <= use.at && use.at <= to; });
    all.push_back(std::move(stretch));
  }
  return all;
}

void append(Lane& lane, const Lane& stretch) {
  for (const Lane::Bar& bar : stretch.bars) lane.longestPlace = std::max(lane.longestPlace, bar.place.size());
  lane.bars.insert(lane.bars.end(), stretch.bars.begin(), stretch.bars.end());
  lane.uses.insert(lane.uses.end(), stretch.uses.begin(), stretch.uses.end());
}

}  // namespace

std::span<const Lane::Bar> Lane::barsWithin(Tick from, Tick to) const {
  const auto first =
      std::partition_point(bars.begin(), bars.end(), [&](const Bar& bar) { return bar.stay.to <= from; });
  const auto end = std::partition_point(first, bars.end(), [&](const Bar& bar) { return bar.stay.from < to; });
  return std::span(bars).subspan(first - bars.begin(), end - first);
}

std::span<const inspect::UseReport> Lane::usesWithin(Tick from, Tick to) const {
  const auto first =
      std::partition_point(uses.begin(), uses.end(), [&](inspect::UseReport use) { return use.at < from; });
  const auto end = std::partition_point(first, uses.end(), [&](inspect::UseReport use) { return use.at < to; });
  return std::span(uses).subspan(first - uses.begin(), end - first);
}

std::vector<Lane> lanesOf(const inspect::IntervalReport& intervals) {
  std::vector<Lane> stretches;
  for (const inspect::ValueReport& value : intervals.values) {
    for (Lane& stretch : stretchesOf(value)) stretches.push_back(std::move(stretch));
  }
  std::stable_sort(stretches.begin(), stretches.end(),
                   [](const Lane& a, const Lane& b) { return a.bars[0].stay.from < b.bars[0].stay.from; });
  std::vector<Lane> lanes;
  std::map<LocalId, std::multimap<Tick, size_t>> lanesByEnd;
  for (const Lane& stretch : stretches) {
    std::multimap<Tick, size_t>& own = lanesByEnd[stretch.variable];
    size_t index = lanes.size();
    // The lane that was in use last, so that a value follows on from the one that it was made of.
    if (auto free = own.upper_bound(stretch.bars[0].stay.from); free != own.begin()) {
      index = (--free)->second;
      own.erase(free);
    } else {
      lanes.push_back({stretch.name, stretch.title, stretch.variable});
    }
    append(lanes[index], stretch);
    own.emplace(stretch.bars.back().stay.to, index);
  }
  std::stable_partition(lanes.begin(), lanes.end(), [](const Lane& lane) { return lane.isNamed(); });
  return lanes;
}

std::optional<uint32_t> firstSpillOf(LocalId variable, std::span<const Lane> lanes) {
  for (const Lane& lane : lanes) {
    if (lane.variable != variable) continue;
    for (const Lane::Bar& bar : lane.bars) {
      if (bar.stay.spill) return bar.stay.spill;
    }
  }
  return std::nullopt;
}

std::optional<uint32_t> spillConcerning(uint32_t instruction, const inspect::FunctionReport& function) {
  const inspect::InstructionReport& report = function.instructions[instruction];
  const bool touchesSlot = report.note.transfer && (report.slot || report.incoming);
  std::optional<uint32_t> touched;
  std::optional<uint32_t> caused;
  for (uint32_t index = 0; index < function.spills.size(); ++index) {
    const inspect::SpillReport& spill = function.spills[index];
    const bool isOfItsValue = touchesSlot && spill.value == report.note.transfer->value;
    if (isOfItsValue && (!touched || spill.instruction <= instruction)) touched = index;
    if (!caused && (spill.reason.instruction == instruction || spill.instruction == instruction)) caused = index;
  }
  return touched ? touched : caused;
}

}  // namespace spillway::web
