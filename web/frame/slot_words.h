#pragma once

#include <string>
#include <vector>

#include "core/inspect/code/frame_report.h"

namespace spillway::web {

/// What the frame map says of a slot.
struct SlotWords {
  std::string address;
  std::string owners;
  std::string role;
  std::string size;
  std::string kindAndSize;  // it has a kind only if a variable has the slot
  std::string firstReason;
  std::string reasons;  // a paragraph for each of the first few
};

/// In slotAt's order.
std::vector<SlotWords> wordsForSlots(const inspect::FrameReport& frame);

}  // namespace spillway::web
