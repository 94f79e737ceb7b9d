#include "core/inspect/code/location.h"

namespace spillway::inspect {

FrameAddress addressIn(const object::Frame& frame, int64_t offset) {
  // rbp points at its own saved copy, just below the return address.
  constexpr int64_t kAboveFramePointer = 16;
  const bool movesWithRsp = frame.movesRsp() && offset < frame.outgoingSize;
  if (!frame.usesFramePointer || movesWithRsp) return {Reg::Rsp, static_cast<int32_t>(offset)};
  return {Reg::Rbp, static_cast<int32_t>(offset - frame.totalSize + kAboveFramePointer)};
}

FrameAddress addressFromRspIn(const object::Frame& frame, int64_t offset) {
  if (frame.movesRsp()) return addressIn(frame, offset);
  return {Reg::Rsp, static_cast<int32_t>(offset)};
}

}  // namespace spillway::inspect
