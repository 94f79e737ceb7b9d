#pragma once

#include "shell/flags/command.h"

namespace spillway::shell {

Command traceCommand();

}  // namespace spillway::shell
