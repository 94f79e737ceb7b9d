#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/runtime/guest.h"
#include "core/runtime/memory.h"
#include "core/vm/image.h"

namespace spillway::hardware {

/// Where a lone `ret` is, in the stubs' page.
constexpr uint64_t emptyFunctionIn(const guest::Layout& layout) { return layout.stubPages().end() - 1; }

/// The guest's memory, mapped into this process at the guest's own addresses.
class AddressSpace final : public guest::Memory {
 public:
  using guest::Memory::Memory;

  /// Maps all but the stack and the heap. This is the last time that the process can make anything executable.
  bool mapFixedParts(int codeFile) const;

  /// Makes memory as a run expects to find it: all zero, but for the code and the heap, which nothing reads unwritten.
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
  guest::MemoryRange stack_;
  guest::MemoryRange heap_;

  uint64_t heapUsed_ = 0;
};

}  // namespace spillway::hardware
