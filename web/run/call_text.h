#pragma once

#include <string>

#include "core/engines/run.h"
#include "core/front/compile.h"

namespace spillway::web {

/// A call to start from: the first test's, or else main or the first function with zeros. Empty if there is none.
std::string proposeCall(const front::CompiledSource& compilation);

}  // namespace spillway::web
