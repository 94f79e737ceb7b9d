#pragma once

#include "shell/discovery/candidates.h"
#include "shell/judging/examiner.h"
#include "shell/test/request.h"

namespace spillway::shell {

/// Tests one candidate: its own claims, its snapshot, and the matrix if that was asked for.
Findings runTrial(const Candidate& candidate, const TestRequest& request, Examiner& examiner);

/// Whether that would give any result. It runs nothing.
bool hasAnythingToTest(const Candidate& candidate, const TestRequest& request, Examiner& examiner);

}  // namespace spillway::shell
