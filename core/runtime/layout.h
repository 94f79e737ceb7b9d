#pragma once

#include <cstdint>
#include <optional>

#include "core/base/bits.h"
#include "core/base/limits.h"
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

/// Where an image is loaded. Compiled code holds none of these addresses, so its bytes are the same under any layout.
/// The parts may come in any order.
struct Layout {
  static constexpr uint64_t kStubSize = 32;
  static constexpr uint64_t kRoomForCode = 512 * uint64_t{limits::kMebibyte};

  /// One page that r15 points at: the words of ThreadField, the counters, and the address of each runtime entry.
  uint64_t thread = 0x2000'0000'0000;
  /// One page that stands for the runtime. What is in it is each engine's own affair: code only ever jumps there.
  uint64_t stubs = 0x2000'0001'0000;
  /// Code and its constants, which the guest can never write.
  uint64_t code = 0x2000'0010'0000;
  /// The stack grows down from here, towards a guard page.
  uint64_t stackTop = 0x2000'8000'0000;
  /// The heap's two halves lie one after the other from here.
  uint64_t heap = 0x2001'0000'0000;

  constexpr MemoryRange threadPage() const { return {thread, kPageSize}; }
  constexpr MemoryRange stubPage() const { return {stubs, kPageSize}; }
  constexpr MemoryRange roomForCode() const { return {code, kRoomForCode}; }

  /// The word that the thread's page has for a field, a counter or an entry.
  constexpr uint64_t inThread(auto what) const { return thread + threadOffsetOf(what); }

  constexpr uint64_t addressOf(RuntimeEntry entry) const { return stubs + kStubSize * static_cast<uint64_t>(entry); }

  constexpr std::optional<RuntimeEntry> entryAt(uint64_t address) const {
    const uint64_t offset = address - stubs;
    if (offset % kStubSize != 0 || offset / kStubSize >= kRuntimeEntryCount) return std::nullopt;
    return static_cast<RuntimeEntry>(offset / kStubSize);
  }

  bool operator==(const Layout&) const = default;
};

/// The distance between the halves: enough for the option `heap`, and round, so that addresses are easy to read.
constexpr uint64_t halfSizeFor(uint32_t heap) { return roundUp<uint64_t>(heap, limits::kMebibyte); }

}  // namespace spillway::guest
