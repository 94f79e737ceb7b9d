#pragma once

#include "core/program/problems.h"
#include "core/program/program.h"

namespace spillway::program {

/// Holds each variable and statement to the types that the IR allows, whatever front end made it. A front end that
/// checks its own language says what is wrong in better words, and leaves nothing for this to find.
void checkTypeRules(const Function& function, const Draft& draft, Problems& problems);

}  // namespace spillway::program
