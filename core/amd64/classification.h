#pragma once

#include <optional>
#include <vector>

#include "core/meta/call_layout.h"
#include "core/meta/prototype.h"

// Which bytes of an aggregate travel in which class of register: rax stands for a general one, and xmm0 for a vector
// one. There are at most two pieces, and no answer for an aggregate that travels in memory.
namespace spillway::amd64 {

/// By section 3.2.3 of the psABI.
std::optional<std::vector<AggregatePiece>> classifyForSystemV(const Aggregate& aggregate);
/// By its size alone.
std::optional<std::vector<AggregatePiece>> classifyForWin64(const Aggregate& aggregate);

}  // namespace spillway::amd64
