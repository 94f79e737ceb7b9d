#pragma once

#include <string>

#include "core/front/compile.h"
#include "shell/discovery/candidates.h"
#include "shell/test/matrix.h"
#include "shell/test/request.h"

namespace spillway::shell {

/// Ways to see one claim of a candidate fail again, under a variation of its options.
struct Reproduction {
  std::string command;
  std::string link;  // empty if the source is too large for one
};

/// The link opens at `failingCall`, or if that is empty at the test's own.
Reproduction reproductionOf(const TestRequest& request, const Candidate& candidate,
                            const front::CompiledSource& compilation, const Variation& variation,
                            const claims::Claim& claim, const claims::Test* test, const std::string& failingCall);

/// One word of a command line that is fit to print, in quotes only if it needs them.
std::string asShellWord(std::string_view word);

/// As a command line has them, each after a space.
std::string flagsOf(const Intake& intake);

}  // namespace spillway::shell
