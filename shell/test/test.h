#pragma once

#include "shell/flags/command.h"

namespace spillway::shell {

Command testCommand();

}  // namespace spillway::shell
