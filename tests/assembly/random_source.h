#pragma once

#include <cstdint>
#include <string>

#include "core/front/assembly/dialect.h"

namespace spillway::assembly::test {

/// So many random instructions, with labels, jumps and alignments among them. It shares no table with the assembler.
std::string randomSource(uint64_t seed, Syntax syntax, uint32_t count);

}  // namespace spillway::assembly::test
