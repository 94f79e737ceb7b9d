#pragma once

#include <string>
#include <string_view>

#include "core/inspect/code/spills.h"

namespace spillway::render {

/// "general", "vector" or "mask".
std::string_view adjectiveFor(RegisterClass registerClass);

/// As the JSON has it: "passed", "call", "demand", "pressure" or "evicted".
std::string_view wordFor(SpillCause cause);

/// In sentences, for a student.
std::string textOf(const inspect::SpillReason& reason);

}  // namespace spillway::render
