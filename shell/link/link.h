#pragma once

#include "shell/flags/command.h"

namespace spillway::shell {

Command linkCommand();

}  // namespace spillway::shell
