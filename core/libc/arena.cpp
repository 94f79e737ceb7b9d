#include "core/libc/arena.h"

#include <algorithm>

#include "core/base/bits.h"
#include "core/base/limits.h"

namespace spillway::libc {
namespace {

/// Where glibc has its header. Here it keeps a pointer just past one block from being a pointer to the next.
constexpr uint64_t kGapAfterBlock = 8;
constexpr uint64_t kLeastRoom = 32;

/// Up to here every multiple of 16 is a size of room. Above, there are four sizes from one power of two to the next.
constexpr uint32_t kFineRooms = 512;

unsigned floorOfLog2(uint64_t value) { return 63 - __builtin_clzll(value); }

uint32_t roomFor(uint64_t size) {
  const uint64_t least = std::max(size + kGapAfterBlock, kLeastRoom);
  const uint64_t step = least <= kFineRooms ? kLeastAlignment : uint64_t{1} << (floorOfLog2(least) - 2);
  return static_cast<uint32_t>(roundUp(least, step));
}

size_t rankOfRoom(uint32_t room) {
  if (room <= kFineRooms) return room / kLeastAlignment;
  const unsigned log = floorOfLog2(room);
  return kFineRooms / kLeastAlignment + 4 * (log - floorOfLog2(kFineRooms)) + (room >> (log - 2)) % 4;
}

}  // namespace

// An access just below the first block goes as unnoticed as one below any other.
Arena::Arena(guest::MemoryRange range) : top_(range.address + kLeastAlignment), end_(range.end()) {}

Address Arena::allocate(uint64_t size, uint64_t alignment, const CallSite& site) {
  if (size > limits::kMallocBytes) return 0;
  const uint32_t room = roomFor(size);
  std::optional<size_t> index = reuse(room, alignment);
  if (!index) index = extend(room, alignment);
  // With the arena's end reached, it is better to waste a larger room than to fail.
  for (uint32_t larger = room; !index && larger <= limits::kMallocBytes;) {
    larger = roomFor(larger);
    index = reuse(larger, alignment);
  }
  if (!index) return 0;
  Block& block = own(*index);
  block = {
      .address = block.address, .size = static_cast<uint32_t>(size), .room = block.room, .made = site, .isLive = true};
  return block.address;
}

std::optional<size_t> Arena::reuse(uint32_t room, uint64_t alignment) {
  uint32_t& first = firstFree_[rankOfRoom(room)];
  if (first == 0 || (*this)[first - 1].address % alignment != 0) return std::nullopt;
  const size_t index = first - 1;
  first = (*this)[index].nextFree;
  return index;
}

std::optional<size_t> Arena::extend(uint32_t room, uint64_t alignment) {
  const Address address = roundUp(top_, alignment);
  if (address + room > end_) return std::nullopt;
  top_ = address + room;
  own(count_) = {.address = address, .room = room};
  return count_++;
}

void Arena::release(Address start, const CallSite& site) {
  const size_t index = countUpTo(start) - 1;
  Block& block = own(index);
  block.isLive = false;
  block.freed = site;
  uint32_t& first = firstFree_[rankOfRoom(block.room)];
  block.nextFree = first;
  first = static_cast<uint32_t>(index + 1);
}

bool Arena::resizeInPlace(Address start, uint64_t size, const CallSite& site) {
  const size_t index = countUpTo(start) - 1;
  const uint32_t room = roomFor(size);
  const bool isLast = index + 1 == count_;
  if (isLast ? start + room > end_ : room > (*this)[index].room) return false;
  Block& block = own(index);
  block.size = static_cast<uint32_t>(size);
  block.made = site;
  if (isLast) {
    block.room = room;
    top_ = start + room;
  }
  return true;
}

size_t Arena::countUpTo(Address address) const {
  size_t low = 0;
  for (size_t high = count_; low < high;) {
    const size_t middle = (low + high) / 2;
    if ((*this)[middle].address <= address) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

const Block* Arena::find(Address address) const {
  const size_t count = countUpTo(address);
  if (count == 0) return nullptr;
  const Block& block = (*this)[count - 1];
  return address - block.address < block.room ? &block : nullptr;
}

}  // namespace spillway::libc
