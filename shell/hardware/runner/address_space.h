#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/runtime/guest.h"
#include "core/runtime/memory.h"
#include "core/vm/image.h"

namespace spillway::hardware {

/// The guest's memory, mapped into this process at the guest's own addresses.
class AddressSpace final : public guest::Memory {
 public:
  using guest::Memory::Memory;

  /// Maps all but the stack and the heap. This is the last time that the process can make anything executable or
  /// read-only.
  bool mapFixedParts(int codeFile, const guest::Image& image);

  /// Makes the stack and the thread's page all zero again, and the heap ready. Only code that may misbehave reads the
  /// heap unwritten, and that, like any with data, has a new process.
  bool reset(uint64_t codeSize, const guest::Image& image);

  /// Says how far a run has got into the heap. If that is far, the next starts by giving the pages back.
  void noteHeapUse(uint64_t bytes) { heapUsed_ = std::max(heapUsed_, bytes); }

  bool read(uint64_t address, std::span<uint8_t> bytes) const override;
  bool write(uint64_t address, std::span<const uint8_t> bytes) override;

 private:
  bool resetStack(guest::MemoryRange stack);
  bool resetHeap(guest::MemoryRange heap);
  bool remapHeap(guest::MemoryRange heap);
  bool isWritable(guest::MemoryRange range) const;

  // As far as they are mapped.
  guest::MemoryRange code_;
  guest::MemoryRange constants_;
  guest::MemoryRange data_;
  guest::MemoryRange arena_;
  guest::MemoryRange stack_;
  guest::MemoryRange heap_;

  uint64_t heapUsed_ = 0;
};

}  // namespace spillway::hardware
