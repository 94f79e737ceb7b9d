#pragma once

#include <cstdint>
#include <optional>

#include "core/base/bits.h"
#include "core/base/limits.h"
#include "core/meta/library.h"
#include "core/meta/runtime_entry.h"

namespace spillway::guest {

struct MemoryRange {
  uint64_t address = 0;
  uint64_t size = 0;

  constexpr uint64_t end() const { return address + size; }
  constexpr bool contains(uint64_t byte) const { return byte - address < size; }
  constexpr bool contains(MemoryRange part) const {
    return part.size <= size && part.address - address <= size - part.size;
  }
  constexpr bool overlaps(MemoryRange other) const {
    return size != 0 && other.size != 0 && (contains(other.address) || other.contains(address));
  }
  bool operator==(const MemoryRange&) const = default;
};

/// What a stack protector finds at `fs:0x28`. Its lowest byte is 0, as glibc's is, so that no string can hold it.
constexpr uint64_t kCanary = 0x5afe'57ac'c0de'ca00;
constexpr uint64_t kCanaryOffset = 0x28;

/// Where an image is loaded. The parts may come in any order, but code names the stubs, the constants and the data by
/// their distance from it, so those must lie within 2 GiB of it.
struct Layout {
  static constexpr uint64_t kStubSize = 32;
  /// The runtime's entries come first, and then the functions of the C library.
  static constexpr uint64_t kFirstLibraryStub = 64;
  static constexpr uint64_t kStubCount = kFirstLibraryStub + kMostLibrarySymbols;
  static constexpr uint64_t kRoomForCode = 512 * uint64_t{limits::kMebibyte};
  /// For the constants, and as much again for the data.
  static constexpr uint64_t kRoomForData = 256 * uint64_t{limits::kMebibyte};

  /// The usual layout, with the code at `address` and all that it names by distance around it. At 0x400000, where code
  /// without PIE expects to be, all of that lies below 2 GiB.
  static constexpr Layout loadedAt(uint64_t address) {
    const Layout usual;
    const uint64_t beyondCode = roundUp(address + kRoomForCode, kRoomForData);
    return {.stubs = address - (usual.code - usual.stubs),
            .code = address,
            .constants = beyondCode,
            .data = beyondCode + kRoomForData};
  }

  /// One page that r15 points at: the words of ThreadField, the counters, and the address of each runtime entry.
  uint64_t thread = 0x2000'0000'0000;
  /// The pages that stand for the runtime. What is in them is each engine's own affair: code only ever jumps there.
  uint64_t stubs = 0x2000'0001'0000;
  /// Code and its constants, which the guest can never write.
  uint64_t code = 0x2000'0010'0000;
  /// The program's `const` items, which can be neither written nor executed.
  uint64_t constants = 0x2000'3000'0000;
  /// Its `data` items.
  uint64_t data = 0x2000'4000'0000;
  /// The stack grows down from here, towards a guard page.
  uint64_t stackTop = 0x2000'8000'0000;
  /// The heap's two halves lie one after the other from here.
  uint64_t heap = 0x2001'0000'0000;
  /// What `malloc` hands out.
  uint64_t arena = 0x2002'0000'0000;

  constexpr MemoryRange threadPage() const { return {thread, kPageSize}; }
  /// What the prefix `fs` adds to an address. The word there holds its own address, as in a thread of Linux.
  constexpr uint64_t fsBase() const { return thread + kPageSize / 2; }
  constexpr MemoryRange stubPages() const { return {stubs, kStubSize * kStubCount}; }
  constexpr MemoryRange roomForCode() const { return {code, kRoomForCode}; }

  /// The word that the thread's page has for a field, a counter or an entry.
  constexpr uint64_t inThread(auto what) const { return thread + threadOffsetOf(what); }

  constexpr uint64_t addressOf(RuntimeEntry entry) const { return stubs + kStubSize * static_cast<uint64_t>(entry); }

  constexpr uint64_t addressOf(LibraryId function) const {
    return stubs + kStubSize * (kFirstLibraryStub + static_cast<uint64_t>(function));
  }

  /// It may be beyond the end of the library's catalogue.
  constexpr std::optional<LibraryId> functionAt(uint64_t address) const {
    const uint64_t offset = address - addressOf(LibraryId{});
    if (offset % kStubSize != 0 || offset / kStubSize >= kMostLibrarySymbols) return std::nullopt;
    return static_cast<LibraryId>(offset / kStubSize);
  }

  constexpr std::optional<RuntimeEntry> entryAt(uint64_t address) const {
    if (functionAt(address)) return RuntimeEntry::Library;
    const uint64_t offset = address - stubs;
    if (offset % kStubSize != 0 || offset / kStubSize >= kRuntimeEntryCount) return std::nullopt;
    return static_cast<RuntimeEntry>(offset / kStubSize);
  }

  bool operator==(const Layout&) const = default;
};

/// The pages that `size` bytes take up from `address`, which is at the start of one.
constexpr MemoryRange pagesAt(uint64_t address, uint64_t size) { return {address, roundUp<uint64_t>(size, kPageSize)}; }

/// The distance between the halves: enough for the option `heap`, and round, so that addresses are easy to read.
constexpr uint64_t halfSizeFor(uint32_t heap) { return roundUp<uint64_t>(heap, limits::kMebibyte); }

}  // namespace spillway::guest
