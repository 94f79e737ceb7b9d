#pragma once

#include "shell/discovery/candidates.h"
#include "shell/judging/examiner.h"
#include "shell/judging/scheme.h"

namespace spillway::shell {

/// Holds a submission to a key. There is one result for each of the key's claims, in order, whatever the engines.
Findings runAgainst(const Scheme& scheme, const Candidate& submission, Examiner& examiner);

}  // namespace spillway::shell
