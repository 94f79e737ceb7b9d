#pragma once

#include "shell/flags/command.h"

namespace spillway::shell {

Command fuzzCommand();

}  // namespace spillway::shell
