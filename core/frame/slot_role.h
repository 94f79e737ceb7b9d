#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace spillway {

/// Why some bytes of the stack are there. The last two are in the caller's frame. Saved registers, locals and
/// arrays are in the order in which a frame has them.
// clang-format off
enum class SlotRole : uint8_t {
  ReturnAddress, SavedRegister, Spill, Local, StackArray, AlignedArray, ArrayRecord, Lock, Received,
  Rescue, Outgoing, Padding, Argument, Home,
};

constexpr std::string_view nameOf(SlotRole role) {
  constexpr auto kNames = std::to_array<std::string_view>({
    "return_address", "saved_register", "spill", "local", "stack_array", "aligned_array", "array_record", "lock",
    "received", "rescue", "outgoing", "padding",
    "argument", "home",
  });
  return kNames[static_cast<size_t>(role)];
}
// clang-format on

/// Whether it is there for a `slot`. An AlignedArray is room in which one that is aligned more than the stack starts at
/// the first multiple. An ArrayRecord is a SlotRecord.
constexpr bool isForArray(SlotRole role) {
  return role == SlotRole::StackArray || role == SlotRole::AlignedArray || role == SlotRole::ArrayRecord;
}

/// What an argument's slot has in it.
enum class Passed : uint8_t {
  Value,
  Address,  // of the value
  Bytes,    // incoming: those of an aggregate, or of all that is passed for a `...`
  Copy,     // outgoing: the value that such an address points at
  Result,   // outgoing: likewise, but it is the callee that writes it
};

constexpr bool isPointedAt(Passed passed) { return passed == Passed::Copy || passed == Passed::Result; }

}  // namespace spillway
