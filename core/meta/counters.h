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

}  // namespace spillway
