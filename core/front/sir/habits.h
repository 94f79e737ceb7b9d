#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/mistake.h"

namespace spillway::sir {

/// If the instruction at `offset`, which did not parse, is written as in C, Python, Rust or LLVM: how it is written
/// here.
std::optional<Mistake> explainHabit(std::string_view text, uint32_t offset);

}  // namespace spillway::sir
