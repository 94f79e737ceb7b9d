#pragma once

#include "shell/flags/command.h"

namespace spillway::shell {

Command frameCommand();

}  // namespace spillway::shell
