#pragma once

#include <string>
#include <vector>

#include "core/compile/stages.h"
#include "core/inspect/code/interval_report.h"

namespace spillway {

/// The allocator's own cause of a spill, in words for a student. `line` is that of the place where it arose.
std::string reasonFor(const regalloc::Spill& spill, uint32_t line, const Stages& stages, RegisterSet allocatable);

/// Those of some registers that can hold a class of values.
std::vector<Reg> registersOf(RegisterClass registerClass, RegisterSet among);

}  // namespace spillway
