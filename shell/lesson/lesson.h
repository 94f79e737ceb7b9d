#pragma once

#include "shell/flags/command.h"

namespace spillway::shell {

Command lessonCommand();

}  // namespace spillway::shell
