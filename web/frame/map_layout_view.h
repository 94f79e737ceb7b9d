#pragma once

#include <optional>
#include <span>
#include <vector>

#include <imgui.h>

#include "web/frame/slot_words.h"

namespace spillway::web {

/// Where the parts of the frame map go, from the top left of its content: a bar in which every byte is equally tall,
/// and beside it a row of words for each slot.
struct MapLayout {
  struct Extent {
    float top;
    float bottom;
  };

  struct Slot {
    Extent bar;
    Extent row;
    bool isReasonWhole = true;
  };

  static float barLeft();
  static float barRight();
  static float rowsLeft();
  static float textLeft();
  /// Of a line that crosses the map with a few words on it.
  static float ruleHeight();

  /// Rows spread out into spare room. Where there is too little, all reasons but the selected slot's are cut to a line.
  static MapLayout of(const inspect::FrameReport& frame, std::span<const SlotWords> words,
                      std::optional<uint32_t> selected, ImVec2 room);

  std::vector<Slot> slots;  // in slotAt's order, so from the bottom up
  float textWidth = 0;
  float bottom = 0;
  float padding = 0;  // above and below the words of each row
};

}  // namespace spillway::web
