#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/base/shared_pages.h"

namespace spillway::stepper {

struct ActiveCall {
  uint64_t site;    // the address of the `call`, or 0 for the call from outside
  uint64_t callee;  // where it went
  uint64_t rsp;     // on arrival there: the address of the return address

  bool operator==(const ActiveCall&) const = default;
};

/// The calls that have not returned, the outermost first. Calls to the runtime are over in one step, and never here.
class CallStack {
 public:
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const ActiveCall& operator[](size_t index) const {
    return (*pages_.find(index / kCallsPerPage))[index % kCallsPerPage];
  }

  /// A call whose return address this one overwrites or lies above will never return, and is dropped.
  void push(const ActiveCall& call) {
    if (call.site == 0) letOutermostGo();
    unwindTo(call.rsp + 1);
    if (size_ <= firstLost_) firstLost_ = SIZE_MAX;
    pages_.own(size_ / kCallsPerPage)[size_ % kCallsPerPage] = call;
    ++size_;
  }

  /// Says that the innermost call has not started at a function's entry, so nothing tells where its frame is.
  void loseTrack() { firstLost_ = std::min(firstLost_, size_ - 1); }
  bool hasLostTrack() const { return firstLost_ < size_; }

  /// Assembly may pop beyond where it began, as `_start` does with its arguments, and is still running.
  void keepOutermost() { kept_ = 1; }
  void letOutermostGo() { kept_ = 0; }

  /// Drops the calls whose return addresses lie below `rsp`.
  void unwindTo(uint64_t rsp) {
    while (size_ > kept_ && (*this)[size_ - 1].rsp < rsp) --size_;
  }

  size_t bytesBeyond(const CallStack& other) const { return pages_.bytesBeyond(other.pages_); }

 private:
  static constexpr size_t kCallsPerPage = 64;

  // A stack overflow is hundreds of thousands of calls deep, too many to copy for each checkpoint.
  SharedPages<std::array<ActiveCall, kCallsPerPage>> pages_;
  size_t size_ = 0;
  size_t kept_ = 0;
  size_t firstLost_ = SIZE_MAX;
};

}  // namespace spillway::stepper
