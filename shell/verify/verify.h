#pragma once

#include "shell/flags/command.h"

namespace spillway::shell {

Command verifyCommand();

}  // namespace spillway::shell
