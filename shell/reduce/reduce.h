#pragma once

#include "shell/flags/command.h"

namespace spillway::shell {

Command reduceCommand();

}  // namespace spillway::shell
