#pragma once

#include "shell/flags/command.h"

namespace spillway::shell {

Command showCommand();

}  // namespace spillway::shell
