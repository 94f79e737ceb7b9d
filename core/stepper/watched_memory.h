#pragma once

#include <algorithm>
#include <vector>

#include "core/stepper/memory.h"

namespace spillway::stepper {

/// The stepper's memory as the runtime gets it for one step, noting what is written and how much work that is.
class WatchedMemory final : public guest::Memory {
 public:
  WatchedMemory(stepper::Memory& memory, std::vector<MemoryRange>& written, guest::Witness* witness)
      : guest::Memory(memory.layout()), memory_(memory), written_(written), witness_(witness) {
    written_.clear();
  }

  bool read(uint64_t address, std::span<uint8_t> bytes) const override {
    ++accesses_;
    return memory_.read(address, bytes);
  }

  bool write(uint64_t address, std::span<const uint8_t> bytes) override {
    accesses_ += 1 + bytes.size() / kBytesPerAccess;
    note({address, bytes.size()});
    return memory_.write(address, bytes);
  }

  void discard(uint64_t address, uint64_t size) override {
    memory_.discard(address, size);
    std::erase_if(written_, [&](const MemoryRange& range) { return range.overlaps({address, size}); });
  }

  guest::Witness* witness() const override { return witness_; }

  uint64_t accesses() const { return accesses_; }

 private:
  static constexpr uint64_t kBytesPerAccess = 32;

  // The C library writes a string piece by piece.
  void append(MemoryRange range) {
    if (written_.empty() || written_.back().end() != range.address) return written_.push_back(range);
    written_.back().size += range.size;
  }

  // A collection writes all over the heap, so each half gets one range that covers its writes.
  void note(MemoryRange range) {
    const MemoryRange heap = memory_.image().heap();
    if (!heap.contains(range.address)) return append(range);
    const MemoryRange firstHalf = memory_.image().halfOfHeap(0);
    for (size_t i = 0; i < written_.size() && heap.contains(written_[i].address); ++i) {
      MemoryRange& earlier = written_[i];
      if (firstHalf.contains(earlier.address) != firstHalf.contains(range.address)) continue;
      const uint64_t end = std::max(earlier.end(), range.end());
      earlier.address = std::min(earlier.address, range.address);
      earlier.size = end - earlier.address;
      return;
    }
    written_.insert(written_.begin(), range);
  }

  stepper::Memory& memory_;
  std::vector<MemoryRange>& written_;  // the heap's come first
  guest::Witness* witness_;
  mutable uint64_t accesses_ = 0;
};

}  // namespace spillway::stepper
