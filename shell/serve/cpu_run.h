#pragma once

#include <string>

#include "shell/hardware/hardware.h"

namespace spillway::shell {

/// Compiles a source text, runs and times each of its tests on the CPU, and gives the results as JSON. The tests share
/// one time limit, and those that it leaves no time for are skipped.
std::string runOnCpu(hardware::Runner& runner, std::string source);

}  // namespace spillway::shell
