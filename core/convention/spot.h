#pragma once

#include <cstdint>

#include "core/runtime/layout.h"

namespace spillway::convention {

/// An address in the code or among the stubs, in half the room: all of those lie within 2 GiB of the code's start.
enum class Spot : uint32_t { None };

constexpr Spot spotAt(uint64_t address) { return Spot{static_cast<uint32_t>(address)}; }

/// 0 for none.
constexpr uint64_t addressOf(Spot spot, const guest::Layout& layout) {
  const auto distance = static_cast<int32_t>(static_cast<uint32_t>(spot) - static_cast<uint32_t>(layout.code));
  return spot == Spot::None ? 0 : layout.code + static_cast<uint64_t>(int64_t{distance});
}

}  // namespace spillway::convention
