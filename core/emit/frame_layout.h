#pragma once

#include <vector>

#include "core/base/result.h"
#include "core/frame/frame_map.h"
#include "core/lir/lir.h"
#include "core/meta/options.h"

namespace spillway::emit {

/// A function's frame, as the frame map has laid it out.
///
/// The map aligns to 16 bytes. Where a call needs more, the prologue goes on to round rsp down. The outgoing area moves
/// with rsp, and all the rest stays where the map has it, to be found from rbp. The same goes for a function whose
/// slots of run-time length open a gap between the two.
struct FrameLayout {
  FrameMap map;
  bool isAllocated = false;
  bool usesFramePointer = false;
  bool accessesCallerFrame = false;
  bool growsStack = false;
  uint32_t frameSize = 0;
  uint32_t totalSize = 0;
  uint32_t outgoingSize = 0;
  uint32_t stackAlignment = kStackAlignment;

  IdMap<lir::SlotId, int32_t> offsets;    // from rsp
  std::vector<lir::SlotId> pushed;        // general registers, in the prologue's order
  std::vector<lir::SlotId> savedVectors;  // Win64 has them

  bool realignsStack() const { return stackAlignment > kStackAlignment; }
  bool movesRsp() const { return realignsStack() || growsStack; }
  /// The most by which realigning lowers rsp.
  uint32_t slack() const { return stackAlignment - kStackAlignment; }
  bool movesWithRsp(int64_t offset) const { return movesRsp() && offset < outgoingSize; }

  /// The address of an offset from rsp, as the code writes it: from rbp if there is a frame pointer.
  amd64::Address addressOf(int32_t offset) const;
  amd64::Address addressOf(lir::SlotId slot) const { return addressOf(offsets[slot]); }
};

/// Adds a slot for each callee-saved register among `written`, and places all of the function's slots.
/// It fails where the frame map is above `max_frame`, even if the function could then go without its frame.
Result<FrameLayout> layOutFrame(lir::Function& function, RegisterSet written, const Options& options);

}  // namespace spillway::emit
