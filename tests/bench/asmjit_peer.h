#pragma once

#include <cstdint>
#include <optional>

#include "tests/bench/best_time.h"
#include "tests/bench/workload.h"

namespace spillway::bench {

/// Times asmjit's Compiler from its first call to encoded bytes, then runs them and gives their result. Gives nothing
/// if this program was built without asmjit.
std::optional<uint64_t> compileWithAsmjit(const Workload& workload, BestTime& best);

}  // namespace spillway::bench
