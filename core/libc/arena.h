#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/base/shared_pages.h"
#include "core/libc/caller.h"
#include "core/runtime/layout.h"

namespace spillway::libc {

/// A call that made or freed a block.
struct CallSite {
  /// Within the call's instruction. It is 0 if the interpreter made the call, or if the block is an argument of the
  /// run.
  uint64_t address = 0;
  Line line;  // if the interpreter made the call
  LibraryId function = kNo<LibraryId>;
};

struct Block {
  Address address = 0;
  uint32_t size = 0;  // as asked for
  uint32_t room = 0;  // that is its own for good, and that a later block may take over
  CallSite made;
  CallSite freed;
  bool isLive = false;
  uint32_t nextFree = 0;
};

/// `malloc` on a machine. The books are kept outside the guest's memory, where no overrun can reach them, and a copy
/// shares them until either changes.
///
/// As in glibc, small blocks lie 32, 48, 64... bytes apart, and the room that was freed last is the first to be used
/// again. So a stale pointer soon points at another block.
class Arena {
 public:
  explicit Arena(guest::MemoryRange range);

  /// Null if there is no room.
  Address allocate(uint64_t size, uint64_t alignment = kLeastAlignment, const CallSite& site = {});
  // These take the start of a live block.
  void release(Address start, const CallSite& site);
  /// Fails if the block would have to move.
  bool resizeInPlace(Address start, uint64_t size, const CallSite& site);

  /// The blocks, live and freed, by address. One is forgotten when its room is used again.
  size_t count() const { return count_; }
  const Block& operator[](size_t index) const { return (*blocks_.find(index / kPerPage))[index % kPerPage]; }
  /// The one in whose room an address lies, or null.
  const Block* find(Address address) const;

  size_t bytesBeyond(const Arena& other) const { return blocks_.bytesBeyond(other.blocks_); }

 private:
  static constexpr size_t kPerPage = 64;
  static constexpr size_t kRoomSizeCount = 128;

  /// How many blocks start at or below an address.
  size_t countUpTo(Address address) const;
  Block& own(size_t index) { return blocks_.own(index / kPerPage)[index % kPerPage]; }
  std::optional<size_t> reuse(uint32_t room, uint64_t alignment);
  std::optional<size_t> extend(uint32_t room, uint64_t alignment);

  Address top_;
  Address end_;
  SharedPages<std::array<Block, kPerPage>> blocks_;
  size_t count_ = 0;
  /// For each size of room, a list through Block::nextFree. Its links are one more than an index, and 0 ends it.
  std::array<uint32_t, kRoomSizeCount> firstFree_{};
};

}  // namespace spillway::libc
