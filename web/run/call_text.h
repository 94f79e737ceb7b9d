#pragma once

#include <string>

#include "core/engines/run.h"
#include "core/front/compile.h"

namespace spillway::web {

/// A call to start from: the first test's, or else the first function's with zeros. Empty if there is no function.
std::string proposeCall(const front::CompiledSource& compilation);

}  // namespace spillway::web
