#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "core/convention/calls.h"
#include "core/convention/paged_stack.h"
#include "core/convention/stack_log.h"

namespace spillway::convention {

/// Bytes that a call has written, and then left where anything might overwrite them.
struct Exposure {
  guest::MemoryRange bytes;
  CallId call = CallId::None;
  Spot writer = Spot::None;
  Spot exposer = Spot::None;
  bool isAtCall = false;
  bool wasBelowRsp = false;  // when they were written. If not, the call may just be done with them
};

/// Keeps each open call's exposures. They outlast the log's marks, which a callee's frame overwrites.
class RedZone {
 public:
  explicit RedZone(uint64_t size) : size_(size) {}

  uint64_t size() const { return size_; }

  // All of these are about the innermost call.

  /// Once the bytes have their marks.
  void noteOwnWrite(guest::MemoryRange bytes, uint64_t rsp, Spot writer, CallId call, StackLog& log);
  /// After each instruction. What lies beyond the zone is only looked for once it matters, which after an epilogue it
  /// never does.
  void noteRsp(uint64_t rsp, Spot instruction) {
    if (rsp - size_ <= std::max(lowest_, limit_)) return;
    limit_ = rsp - size_;
    exposer_ = instruction;
  }
  /// Before an access at this address.
  void catchUp(uint64_t address, CallId call, StackLog& log);
  /// At a `call`, with rsp as it is before.
  void noteCall(uint64_t rsp, Spot site, CallId call, StackLog& log);
  /// The caller has nothing to lose below `rsp`.
  void noteReturn(uint64_t rsp, CallId call);

  /// The exposure of the first of these bytes that has not been written since.
  std::optional<Exposure> find(guest::MemoryRange bytes, CallId call, const StackLog& log) const;

  /// How many marks it has searched since it was last asked. A step that gives up a large frame may search many.
  uint64_t takeEffort() { return std::exchange(effort_, 0); }

  size_t bytesBeyond(const RedZone& other) const { return exposures_.bytesBeyond(other.exposures_); }

 private:
  /// A large array that is given up may have thousands. Forgetting the oldest can only let a violation pass.
  static constexpr size_t kMostPerCall = 64;

  void exposeBelow(uint64_t limit, const Exposure& pattern, StackLog& log);
  void expose(uint64_t first, uint64_t end, Exposure pattern, StackLog& log);
  void add(const Exposure& exposure);
  size_t firstOf(CallId call) const;

  uint64_t size_;
  uint64_t lowest_ = UINT64_MAX;  // none of its own bytes that are not yet exposed lie below this
  uint64_t limit_ = 0;            // those below this are exposed, and wait to be found
  Spot exposer_ = Spot::None;
  uint64_t effort_ = 0;
  PagedStack<Exposure> exposures_;  // in the order of their calls
};

}  // namespace spillway::convention
