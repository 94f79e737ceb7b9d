#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>

#include "core/opt/place.h"

namespace spillway::opt {

/// The places that a call, a block or a loop may write, in one word, so that all that is done with them takes constant
/// time. A place has the same bit throughout a program. Several share each, so a set may seem to have a place that was
/// never put in: that keeps a load which could have gone, and can do no other harm.
using MemorySet = uint64_t;
constexpr size_t kMemoryBits = std::numeric_limits<MemorySet>::digits;

/// Below kMemoryBits.
unsigned bitOf(Place place);

inline MemorySet setOf(std::optional<Place> place) { return place ? MemorySet{1} << bitOf(*place) : 0; }

}  // namespace spillway::opt
