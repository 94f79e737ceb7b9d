#include "web/intervals/interval_words.h"

#include <fmt/format.h>

#include "core/render/places.h"
#include "core/render/spills.h"

namespace spillway::web {

std::string tenantOf(const Lane& lane, const Lane::Bar& bar) {
  using enum inspect::Holders::Tense;
  if (!lane.isNamed()) return "a temporary";
  if (bar.stay.holders.tense == Future) return "what will be " + lane.title;
  return bar.stay.holders.tense == Past ? "an earlier " + lane.title : lane.title;
}

std::string whereaboutsOf(const Lane& lane, const Lane::Bar& bar) {
  return fmt::format("{} is in {}", tenantOf(lane, bar), bar.place);
}

std::string reasonFor(const Lane::Bar& bar, const inspect::IntervalReport& intervals) {
  return bar.stay.spill ? render::textOf(intervals.spills[*bar.stay.spill].reason) : "";
}

std::string accountOfSpill(uint32_t index, const inspect::IntervalReport& intervals) {
  const inspect::SpillReport& spill = intervals.spills[index];
  return fmt::format("Spill {} of {}: {}, to {}. {}", index + 1, intervals.spills.size(), render::textOf(spill.holders),
                     render::textOf(spill.slot.address), render::textOf(spill.reason));
}

std::string summaryOf(const inspect::PressureReport& pressure) {
  return fmt::format("Pressure: at most {} live, for {} {} registers", pressure.peak, pressure.available,
                     render::adjectiveFor(pressure.registerClass));
}

}  // namespace spillway::web
