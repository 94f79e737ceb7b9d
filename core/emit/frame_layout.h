#pragma once

#include <vector>

#include "core/base/result.h"
#include "core/lir/lir.h"
#include "core/meta/options.h"

namespace spillway::emit {

/// A function's frame, as the frame map has laid it out.
struct FrameLayout {
  bool isAllocated = false;
  bool usesFramePointer = false;
  bool accessesCallerFrame = false;
  uint32_t frameSize = 0;
  uint32_t totalSize = 0;
  uint32_t outgoingSize = 0;

  IdMap<lir::SlotId, int32_t> offsets;    // from rsp
  std::vector<lir::SlotId> pushed;        // general registers, in the prologue's order
  std::vector<lir::SlotId> savedVectors;  // Win64 has them

  /// The address of an offset from rsp, as the code writes it: from rbp if there is a frame pointer.
  amd64::Address addressOf(int32_t offset) const;
  amd64::Address addressOf(lir::SlotId slot) const { return addressOf(offsets[slot]); }
};

/// Adds a slot for each callee-saved register among `written`, and places all of the function's slots.
/// It fails for a frame above `max_frame`.
Result<FrameLayout> layOutFrame(lir::Function& function, RegisterSet written, const Options& options);

}  // namespace spillway::emit
