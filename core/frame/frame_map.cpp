#include "core/frame/frame_map.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/bits.h"
#include "core/base/check.h"

namespace spillway {

FrameMap::FrameMap(const Config& config)
    : config_(config), spillSize_(config.returnAddressSize), outgoingSize_(config.minimumOutgoingSize) {}

void FrameMap::requireUnfinished() const { require(!isFinished(), "a finished frame map cannot change"); }

StackSlot FrameMap::growSpillArea(int64_t bytes, int64_t alignment) {
  requireUnfinished();
  spillSize_ = roundUp(spillSize_ + bytes, alignment);
  return {StackSlot::From::CallersRsp, -spillSize_};
}

StackSlot FrameMap::allocateSpillSlot(Kind kind) { return growSpillArea(sizeOf(kind), sizeOf(kind)); }

std::optional<StackSlot> FrameMap::allocateStackSlots(int64_t count, int64_t alignment) {
  requireUnfinished();
  if (count == 0) return std::nullopt;
  return growSpillArea(count * config_.wordSize, std::max(alignment, config_.wordSize));
}

StackSlot FrameMap::allocateRbpSlot() {
  require(canAllocateRbpSlot(), "rbp's slot must be the first");
  hasRbpSlot_ = true;
  return allocateSpillSlot(Kind::Qword);
}

void FrameMap::freeRbpSlot() {
  requireUnfinished();
  require(canFreeRbpSlot(), "rbp's slot can be given back only while it is the only one");
  hasRbpSlot_ = false;
  spillSize_ = config_.returnAddressSize;
}

void FrameMap::reserveOutgoing(int64_t bytes) {
  requireUnfinished();
  outgoingSize_ = std::max(outgoingSize_, bytes);
  hasOutgoingStackArguments_ = hasOutgoingStackArguments_ || bytes > 0;
}

int64_t FrameMap::currentFrameSize() const {
  return roundUp(outgoingSize_ + spillSize_, config_.alignment) - config_.returnAddressSize;
}

std::optional<Failure> FrameMap::finish() {
  requireUnfinished();
  frameSize_ = currentFrameSize();
  if (*frameSize_ <= config_.maximumFrameSize) return std::nullopt;
  return Failure{fmt::format("a frame of {} bytes, above the maximum of {}", *frameSize_, config_.maximumFrameSize)};
}

void FrameMap::omit() {
  require(isFinished() && !needsAllocating(), "only a finished frame with nothing in it can be omitted");
  frameSize_ = 0;
}

int64_t FrameMap::frameSize() const {
  require(isFinished(), "an unfinished frame map has no size");
  return *frameSize_;
}

int64_t FrameMap::offsetOf(StackSlot slot) {
  if (slot.from == StackSlot::From::OwnRsp) return slot.rawOffset;
  accessesCallerFrame_ = accessesCallerFrame_ || slot.rawOffset >= 0;
  return slot.rawOffset + totalFrameSize();
}

ReferenceMapBuilder FrameMap::startReferenceMap(std::vector<uint32_t>& pool) const {
  return {pool, outgoingSize_, frameSize()};
}

}  // namespace spillway
