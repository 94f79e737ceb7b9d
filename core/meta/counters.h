#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace spillway {

/// What compiled code counts as it runs, and what a test's `with` compares.
enum class Counter : uint8_t { TlabSeqInit, TlabLoopInit, TlabBulkInit, Stub, Deopts, Collections };

constexpr std::array<std::string_view, 6> kCounterNames = {"tlabSeqInit", "tlabLoopInit", "tlabBulkInit",
                                                           "stub",        "deopts",       "collections"};

using Counters = std::array<uint64_t, kCounterNames.size()>;

constexpr std::string_view nameOf(Counter counter) { return kCounterNames[static_cast<size_t>(counter)]; }

/// A body of a constant size of up to this many bytes is zeroed by unrolled stores.
constexpr uint32_t kLargestSequentialInit = 64;
/// An array's body of at least this many bytes is zeroed by `rep stosb`. Any other is zeroed by a loop.
constexpr uint32_t kLeastBulkInit = 2048;

}  // namespace spillway
