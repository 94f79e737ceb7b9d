#pragma once

#include <cstdint>
#include <span>

#include "core/decode/decoded.h"
#include "core/stepper/exception.h"
#include "shell/hardware/protocol.h"

namespace spillway::hardware {

/// What a signal means, in the stepper's terms, so that both engines end a run alike. It may hold any bits.
stepper::Mishap mishapOf(const protocol::Signal& signal, const guest::Image& image);

/// Where a memory operand is, given the general registers and the address of its instruction.
uint64_t addressOf(const decode::Decoded& decoded, const ZydisDecodedOperandMem& operand,
                   std::span<const uint64_t> registers, uint64_t rip, const guest::Layout& layout);

}  // namespace spillway::hardware
