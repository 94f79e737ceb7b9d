#include "shell/hardware/runner/address_space.h"

#include <algorithm>
#include <cstring>

#include <sys/mman.h>

#include "shell/hardware/runner/context_switch.h"

namespace spillway::hardware {
namespace {

/// Most runs touch no more stack than this, and clearing it is cheaper than having the kernel fault it in again.
constexpr uint64_t kWarmStackBytes = 2 * kPageSize;
constexpr uint64_t kWarmHeapBytes = 2 * uint64_t{limits::kMebibyte};

uint8_t* at(uint64_t address) { return reinterpret_cast<uint8_t*>(address); }

bool map(guest::MemoryRange range, int protection, int flags, int file = -1) {
  return mmap(at(range.address), range.size, protection, flags | MAP_FIXED_NOREPLACE, file, 0) == at(range.address);
}

bool mapZeroes(guest::MemoryRange range) {
  return map(range, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE);
}

/// Gives up `mapped` for fresh pages at `wanted`, or if that fails for none.
bool remap(guest::MemoryRange& mapped, guest::MemoryRange wanted) {
  if (mapped.size != 0) munmap(at(mapped.address), mapped.size);
  const bool isMapped = wanted.size == 0 || mapZeroes(wanted);
  mapped = isMapped ? wanted : guest::MemoryRange();
  return isMapped;
}

bool mapStubs(const guest::Layout& layout) {
  const guest::MemoryRange pages = layout.stubPages();
  if (!mapZeroes(pages)) return false;
  std::memset(at(pages.address), guest::kCodeFiller, pages.size);
  for (uint32_t number = 0; number < guest::Layout::kStubCount; ++number) {
    const uint64_t stub = pages.address + guest::Layout::kStubSize * number;
    if (layout.entryAt(stub)) writeStub(number, at(stub));
  }
  return mprotect(at(pages.address), pages.size, PROT_READ | PROT_EXEC) == 0;
}

bool mapContents(guest::MemoryRange pages, std::span<const uint8_t> start, int protection) {
  if (pages.size == 0) return true;
  if (!mapZeroes(pages)) return false;
  std::copy(start.begin(), start.end(), at(pages.address));
  return mprotect(at(pages.address), pages.size, protection) == 0;
}

}  // namespace

// The code's mapping is as large as any image may be. Its pages beyond the end of the file cannot be touched.
bool AddressSpace::mapFixedParts(int codeFile, const guest::Image& image) {
  constants_ = image.constantPages();
  data_ = image.dataPages();
  arena_ = image.arena();
  return mapZeroes(layout().threadPage()) && mapStubs(layout()) &&
         map(layout().roomForCode(), PROT_READ | PROT_EXEC, MAP_SHARED, codeFile) &&
         mapContents(constants_, image.constants, PROT_READ) &&
         mapContents(data_, image.data, PROT_READ | PROT_WRITE) && mapContents(arena_, {}, PROT_READ | PROT_WRITE);
}

bool AddressSpace::reset(uint64_t codeSize, const guest::Image& image) {
  code_ = guest::pagesAt(layout().code, codeSize);
  std::memset(at(layout().thread), 0, kPageSize);
  // A heap that is kept warm for later images must not be in this one's way.
  if (heap_.overlaps(image.stack()) || heap_.overlaps(image.guardPage())) remapHeap({});
  return resetStack(image.stack()) && resetHeap(image.heap());
}

bool AddressSpace::resetHeap(guest::MemoryRange heap) {
  const bool staysWarm = heapUsed_ <= kWarmHeapBytes && (heap == heap_ || heap.size == 0);
  return staysWarm || remapHeap(heap);
}

// Allocation sweeps through memory that it has never touched, and small pages would cost a fault for every 4 KiB.
bool AddressSpace::remapHeap(guest::MemoryRange heap) {
  const bool isMapped = remap(heap_, heap);
  heapUsed_ = 0;
  if (heap_.size != 0) madvise(at(heap_.address), heap_.size, MADV_HUGEPAGE);
  openWindow(heap_.address, {at(heap_.address), heap_.size});
  return isMapped;
}

// Nothing is mapped below the stack, which is all that its guard page needs.
bool AddressSpace::resetStack(guest::MemoryRange stack) {
  if (stack != stack_) return remap(stack_, stack);
  const uint64_t warm = std::min(stack.size, kWarmStackBytes);
  std::memset(at(stack.end() - warm), 0, warm);
  return madvise(at(stack.address), stack.size - warm, MADV_DONTNEED) == 0;
}

bool AddressSpace::isWritable(guest::MemoryRange range) const {
  return stack_.contains(range) || heap_.contains(range) || data_.contains(range) || arena_.contains(range) ||
         layout().threadPage().contains(range);
}

bool AddressSpace::read(uint64_t address, std::span<uint8_t> bytes) const {
  const guest::MemoryRange range = {address, bytes.size()};
  if (!isWritable(range) && !code_.contains(range) && !constants_.contains(range)) return false;
  std::copy_n(at(address), bytes.size(), bytes.data());
  return true;
}

bool AddressSpace::write(uint64_t address, std::span<const uint8_t> bytes) {
  if (!isWritable({address, bytes.size()})) return false;
  std::copy(bytes.begin(), bytes.end(), at(address));
  return true;
}

}  // namespace spillway::hardware
