#include "web/frame/slot_words.h"

#include <fmt/format.h>

#include "core/render/places.h"
#include "core/render/slots.h"
#include "web/document/listing.h"

namespace spillway::web {
namespace {

SlotWords wordsForSlot(const inspect::SlotReport& slot) {
  constexpr size_t kMostReasons = 8;
  std::vector<std::string> reasons = render::reasonsFor(slot);
  if (const size_t count = reasons.size(); count > kMostReasons) {
    reasons.resize(kMostReasons);
    reasons.back() = fmt::format("… and {} more.", count + 1 - kMostReasons);
  }
  const std::string size = fmt::format("{} B", slot.size);
  return {.address = render::textOf(slot.address),
          .owners = render::ownersOf(slot),
          .role = render::roleOf(slot),
          .size = size,
          .kindAndSize = slot.variables().empty() ? size : fmt::format("{} · {}", render::kindNameOf(slot), size),
          .firstReason = reasons.size() == 1 ? reasons[0] : reasons[0] + " …",
          .reasons = fmt::format("{}", fmt::join(reasons, "\n"))};
}

}  // namespace

std::vector<SlotWords> wordsForSlots(const inspect::FrameReport& frame) {
  std::vector<SlotWords> words;
  for (uint32_t index = 0; index < slotCount(frame); ++index) words.push_back(wordsForSlot(slotAt(frame, index)));
  return words;
}

}  // namespace spillway::web
