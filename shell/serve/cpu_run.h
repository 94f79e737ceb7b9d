#pragma once

#include <atomic>
#include <string>

#include "shell/hardware/hardware.h"

namespace spillway::shell {

/// Compiles a source text, runs and times each of its tests on the CPU, and gives the results as JSON. The tests share
/// one time limit, and those that it leaves no time for are skipped. Setting `stop` ends the test that is running, and
/// skips the rest.
std::string runOnCpu(hardware::Runner& runner, std::string source, const std::atomic<bool>& stop);

}  // namespace spillway::shell
