#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/base/result.h"
#include "core/frame/reference_map_builder.h"
#include "core/meta/kind.h"

namespace spillway {

/// A place in a frame, known before the frame's size is.
struct StackSlot {
  /// Spill slots and incoming arguments count from the caller's rsp at the call. Outgoing arguments count from ours.
  enum class From : uint8_t { CallersRsp, OwnRsp };

  From from = From::CallersRsp;
  int64_t rawOffset = 0;

  static StackSlot incoming(int64_t offset) { return {From::CallersRsp, offset}; }
  static StackSlot outgoing(int64_t offset) { return {From::OwnRsp, offset}; }
};

/// Lays out one frame, by the rules of Graal's frame map.
///
///     | incoming arguments |  raw offsets from 0 up
///     +--------------------+  <- the caller's rsp, aligned
///     | return address     |  -+
///     | spill area         |   | total frame size  -+
///     | padding            |   |                    | frame size
///     | outgoing arguments |  -+                   -+
///     +--------------------+  <- rsp, aligned
///
/// Slots are aligned to the caller's rsp, so one that is larger than the stack's alignment may not be aligned in
/// memory.
class FrameMap {
 public:
  struct Config {
    int64_t wordSize = 8;
    int64_t alignment = 16;
    int64_t returnAddressSize = 8;
    int64_t minimumOutgoingSize = 0;
    int64_t maximumFrameSize = INT32_MAX;
  };

  explicit FrameMap(const Config& config);

  StackSlot allocateSpillSlot(Kind kind);

  /// Neighbouring words, such as a stack array's. The slot is the lowest of them; there is none for a count of 0.
  std::optional<StackSlot> allocateStackSlots(int64_t count, int64_t alignment = 1);

  /// The first spill slot, just where `push rbp` puts it. It can be given back while it is the only one.
  StackSlot allocateRbpSlot();
  void freeRbpSlot();
  bool canAllocateRbpSlot() const { return spillSize_ == config_.returnAddressSize; }
  bool canFreeRbpSlot() const { return hasRbpSlot_ && spillSize_ == config_.returnAddressSize + config_.wordSize; }

  /// The word in which deoptimisation keeps a return address.
  StackSlot allocateRescueSlot() { return allocateSpillSlot(Kind::Qword); }

  /// Makes room for a call's stack arguments, home space included.
  void reserveOutgoing(int64_t bytes);

  /// The frame size if nothing more were added.
  int64_t currentFrameSize() const;

  /// Fixes the size, and refuses one above the maximum. Nothing may be added afterwards.
  std::optional<Failure> finish();
  bool isFinished() const { return frameSize_.has_value(); }

  /// Goes without a finished frame that needs no allocating. Its size becomes 0, so rsp stays at the return address.
  void omit();

  int64_t frameSize() const;
  int64_t totalFrameSize() const { return frameSize() + config_.returnAddressSize; }
  int64_t outgoingSize() const { return outgoingSize_; }
  bool needsAllocating() const { return hasOutgoingStackArguments_ || spillSize_ > config_.returnAddressSize; }
  bool accessesCallerFrame() const { return accessesCallerFrame_; }

  /// A slot's offset from rsp. Asking for an incoming argument's marks the caller's frame as accessed.
  int64_t offsetOf(StackSlot slot);

  /// Starts the reference map of one safepoint in the finished frame. Its slots go to the end of `pool`.
  ReferenceMapBuilder startReferenceMap(std::vector<uint32_t>& pool) const;

 private:
  StackSlot growSpillArea(int64_t bytes, int64_t alignment);
  void requireUnfinished() const;

  Config config_;
  int64_t spillSize_;  // with the return address
  int64_t outgoingSize_;
  std::optional<int64_t> frameSize_;
  bool hasRbpSlot_ = false;
  bool hasOutgoingStackArguments_ = false;
  bool accessesCallerFrame_ = false;
};

}  // namespace spillway
