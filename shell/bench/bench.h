#pragma once

#include "shell/flags/command.h"

namespace spillway::shell {

Command benchCommand();

}  // namespace spillway::shell
