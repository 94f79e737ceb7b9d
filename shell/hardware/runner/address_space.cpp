#include "shell/hardware/runner/address_space.h"

#include <algorithm>
#include <cstring>

#include <sys/mman.h>

#include "shell/hardware/protocol.h"
#include "shell/hardware/runner/context_switch.h"

namespace spillway::hardware {
namespace {

constexpr uint8_t kInt3 = 0xcc;
constexpr uint8_t kRet = 0xc3;

/// Most runs touch no more stack than this, and clearing it is cheaper than having the kernel fault it in again.
constexpr uint64_t kWarmStackBytes = 2 * kPageSize;
constexpr uint64_t kWarmHeapBytes = 2 * uint64_t{limits::kMebibyte};

uint8_t* at(uint64_t address) { return reinterpret_cast<uint8_t*>(address); }

bool isWithin(uint64_t address, uint64_t size, uint64_t start, uint64_t length) {
  return size <= length && address - start <= length - size;
}

bool map(uint64_t address, uint64_t size, int protection, int flags, int file = -1) {
  return mmap(at(address), size, protection, flags | MAP_FIXED_NOREPLACE, file, 0) == at(address);
}

bool mapZeroes(uint64_t address, uint64_t size) {
  return map(address, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE);
}

bool mapStubs() {
  if (!mapZeroes(guest::kStubs, kPageSize)) return false;
  std::memset(at(guest::kStubs), kInt3, kPageSize);
  for (size_t i = 0; i < kRuntimeEntryCount; ++i) {
    const auto entry = static_cast<RuntimeEntry>(i);
    writeStub(entry, at(guest::addressOf(entry)));
  }
  *at(kEmptyFunction) = kRet;
  return mprotect(at(guest::kStubs), kPageSize, PROT_READ | PROT_EXEC) == 0;
}

}  // namespace

// The code's mapping is as large as any image may be. Its pages beyond the end of the file cannot be touched.
bool AddressSpace::mapFixedParts(int codeFile) {
  return mapZeroes(guest::kThread, kPageSize) && mapStubs() &&
         map(guest::kCode, protocol::kMaxImageBytes, PROT_READ | PROT_EXEC, MAP_SHARED, codeFile);
}

bool AddressSpace::reset(uint64_t codeSize, const guest::Image& image) {
  imageSize_ = codeSize;
  std::memset(at(guest::kThread), 0, kPageSize);
  return resetStack(image.stackSize) && resetHeap(2 * image.halfHeapSize());
}

// Allocation sweeps through memory that it has never touched, and small pages would cost a fault for every 4 KiB.
bool AddressSpace::resetHeap(uint64_t size) {
  if (heapUsed_ <= kWarmHeapBytes && (size == heapSize_ || size == 0)) return true;
  if (heapSize_ != 0) munmap(at(guest::kHeap), heapSize_);
  const bool isMapped = size == 0 || mapZeroes(guest::kHeap, size);
  heapSize_ = isMapped ? size : 0;
  heapUsed_ = 0;
  if (heapSize_ != 0) madvise(at(guest::kHeap), heapSize_, MADV_HUGEPAGE);
  openWindow(guest::kHeap, {at(guest::kHeap), heapSize_});
  return isMapped;
}

bool AddressSpace::resetStack(uint64_t stackSize) {
  if (stackSize != stackSize_) return remapStack(stackSize);
  const uint64_t warm = std::min(stackSize, kWarmStackBytes);
  std::memset(at(guest::kStackTop - warm), 0, warm);
  return madvise(at(guest::kStackTop - stackSize), stackSize - warm, MADV_DONTNEED) == 0;
}

// Nothing is mapped below the stack, which is all that its guard page needs.
bool AddressSpace::remapStack(uint64_t size) {
  if (stackSize_ != 0) munmap(at(guest::kStackTop - stackSize_), stackSize_);
  const bool isMapped = mapZeroes(guest::kStackTop - size, size);
  stackSize_ = isMapped ? size : 0;
  return isMapped;
}

bool AddressSpace::isWritable(uint64_t address, uint64_t size) const {
  return isWithin(address, size, guest::kStackTop - stackSize_, stackSize_) ||
         isWithin(address, size, guest::kHeap, heapSize_) || isWithin(address, size, guest::kThread, kPageSize);
}

bool AddressSpace::read(uint64_t address, std::span<uint8_t> bytes) const {
  if (!isWritable(address, bytes.size()) && !isWithin(address, bytes.size(), guest::kCode, imageSize_)) return false;
  std::copy_n(at(address), bytes.size(), bytes.data());
  return true;
}

bool AddressSpace::write(uint64_t address, std::span<const uint8_t> bytes) {
  if (!isWritable(address, bytes.size())) return false;
  std::copy(bytes.begin(), bytes.end(), at(address));
  return true;
}

}  // namespace spillway::hardware
