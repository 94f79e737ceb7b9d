#pragma once

#include "shell/flags/command.h"

namespace spillway::shell {

Command serveCommand();

}  // namespace spillway::shell
