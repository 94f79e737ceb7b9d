#pragma once

#include <string>
#include <vector>

#include "shell/io/exit_status.h"

namespace spillway::shell {

/// Reads the arguments, without the program's name, and runs the command that they ask for.
ExitStatus runCommandLine(std::vector<std::string> arguments);

}  // namespace spillway::shell
