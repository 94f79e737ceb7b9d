#pragma once

#include <string_view>

#include "shell/discovery/candidates.h"
#include "shell/judging/examiner.h"
#include "shell/judging/scheme.h"

namespace spillway::shell {

/// Holds a submission to a key. There is one result for each of the key's claims, in order, whatever the engines.
/// With a `linkBase`, the findings also say where the student had best start.
Findings runAgainst(const Scheme& scheme, const Candidate& submission, Examiner& examiner,
                    std::string_view linkBase = {});

}  // namespace spillway::shell
