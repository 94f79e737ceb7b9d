#include "web/frame/map_layout_view.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "web/document/listing.h"
#include "web/ui/draw.h"
#include "web/ui/theme.h"

namespace spillway::web {
namespace {

float mapTop() { return px(8); }

float rowHeightOf(const SlotWords& words, bool isReasonWhole, const MapLayout& layout) {
  ImFont* font = fonts().small;
  const float reasons = isReasonWhole ? draw::wrappedHeight(font, words.reasons, layout.textWidth) : font->FontSize;
  return px(28) + reasons + 2 * layout.padding;
}

void layOutRows(const inspect::FrameReport& frame, std::span<const SlotWords> words, MapLayout& layout) {
  float y = mapTop();
  for (uint32_t index = slotCount(frame); index-- > 0;) {
    if (index + 1 == frame.slots.size() && !frame.incoming.empty()) y += MapLayout::ruleHeight();
    const float top = std::exchange(y, y + rowHeightOf(words[index], layout.slots[index].isReasonWhole, layout));
    layout.slots[index].row = {top, y};
  }
  layout.bottom = y;
}

void layOutBar(const inspect::FrameReport& frame, MapLayout& layout) {
  const inspect::SlotReport& highest = slotAt(frame, slotCount(frame) - 1);
  const float perByte = (layout.bottom - mapTop()) / static_cast<float>(highest.offset + highest.size);
  const auto yOf = [&](int64_t offset) { return std::round(layout.bottom - perByte * static_cast<float>(offset)); };
  for (uint32_t index = 0; index < slotCount(frame); ++index) {
    const inspect::SlotReport& slot = slotAt(frame, index);
    layout.slots[index].bar = {yOf(slot.offset + slot.size), yOf(slot.offset)};
  }
}

}  // namespace

float MapLayout::barLeft() { return px(12); }
float MapLayout::barRight() { return px(30); }
float MapLayout::rowsLeft() { return px(48); }
float MapLayout::textLeft() { return rowsLeft() + px(8); }
float MapLayout::ruleHeight() { return px(20); }

MapLayout MapLayout::of(const inspect::FrameReport& frame, std::span<const SlotWords> words,
                        std::optional<uint32_t> selected, ImVec2 room) {
  MapLayout layout{.slots = std::vector<Slot>(slotCount(frame)), .textWidth = room.x - textLeft() - px(23)};
  layOutRows(frame, words, layout);
  const float spare = room.y - ruleHeight() - layout.bottom;
  for (uint32_t index = 0; index < slotCount(frame); ++index)
    layout.slots[index].isReasonWhole = spare >= 0 || index == selected;
  layout.padding = std::clamp(std::floor(spare / static_cast<float>(2 * slotCount(frame))), 0.0f, px(9));
  layOutRows(frame, words, layout);
  layOutBar(frame, layout);
  return layout;
}

}  // namespace spillway::web
