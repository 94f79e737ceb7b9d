#pragma once

#include "shell/flags/command.h"

namespace spillway::shell {

Command runCommand();

}  // namespace spillway::shell
