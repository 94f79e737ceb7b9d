#pragma once

#include <string>

#include "core/engines/run.h"

namespace spillway::web {

/// A call to start from: the first test's, or else the first function's with zeros. Empty if there is no function.
std::string proposeCall(const Compilation& compilation);

}  // namespace spillway::web
