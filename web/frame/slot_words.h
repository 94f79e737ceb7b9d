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
  std::string kind;  // only if a variable has it
  std::string firstReason;
  std::string reasons;  // a paragraph for each of the first few
  bool hasSeveralOwners = false;
};

/// In slotAt's order.
std::vector<SlotWords> wordsForSlots(const inspect::FrameReport& frame);

}  // namespace spillway::web
