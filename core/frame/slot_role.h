#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace spillway {

/// Why some bytes of the stack are there. The last two are in the caller's frame. Saved registers, locals and
/// arrays are in the order in which a frame has them.
// clang-format off
enum class SlotRole : uint8_t {
  ReturnAddress, SavedRegister, Spill, Local, StackArray, Lock, Rescue, Outgoing, Padding, Argument, Home,
};

constexpr std::string_view nameOf(SlotRole role) {
  constexpr std::array<std::string_view, 11> kNames = {
    "return_address", "saved_register", "spill", "local", "stack_array", "lock", "rescue", "outgoing", "padding",
    "argument", "home",
  };
  return kNames[static_cast<size_t>(role)];
}
// clang-format on

/// What an argument's slot has in it.
enum class Passed : uint8_t {
  Value,
  Address,  // of the value
  Copy,     // outgoing: the value that such an address points at
  Result,   // outgoing: likewise, but it is the callee that writes it
};

constexpr bool isPointedAt(Passed passed) { return passed == Passed::Copy || passed == Passed::Result; }

}  // namespace spillway
