#pragma once

#include "shell/bench/bench.h"
#include "shell/frame/frame.h"
#include "shell/fuzz/fuzz.h"
#include "shell/lesson/lesson.h"
#include "shell/link/link.h"
#include "shell/reduce/reduce.h"
#include "shell/run/run.h"
#include "shell/serve/serve.h"
#include "shell/show/show.h"
#include "shell/test/test.h"
#include "shell/trace/trace.h"
#include "shell/verify/verify.h"

namespace spillway::shell {

/// In the order of the help. A new command is a folder, a row here, and a section of spillway.1.
constexpr Command (*kCommands[])() = {
    showCommand, runCommand,   traceCommand, testCommand,   verifyCommand, benchCommand,
    linkCommand, serveCommand, frameCommand, lessonCommand, fuzzCommand,   reduceCommand,
};

}  // namespace spillway::shell
