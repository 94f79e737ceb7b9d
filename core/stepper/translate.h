#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/stepper/instruction.h"

namespace spillway::stepper {

/// Has Zydis decode the start of `bytes`. Gives nothing unless the stepper can execute that instruction exactly.
std::optional<Instruction> translate(std::span<const uint8_t> bytes, uint64_t address);

}  // namespace spillway::stepper
