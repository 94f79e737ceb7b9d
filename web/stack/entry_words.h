#pragma once

#include <string>

#include "core/inspect/run/observed_stack.h"
#include "web/run/readings.h"

/// The words for the stack under a function in assembly.
namespace spillway::web {

Reading readEntry(const inspect::RunState& state, const inspect::StackEntry& entry, bool hexadecimal);

/// "written by 'push %rbx' on line 3", or nothing.
std::string writerOf(const inspect::RunState& state, const inspect::StackEntry& entry);

/// What it is and who has written it, a sentence to a line.
std::string explanationOf(const inspect::RunState& state, const inspect::StackEntry& entry);

}  // namespace spillway::web
