#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/compile/compilation.h"
#include "core/front/compile.h"

namespace spillway::shell {

using Variation = std::vector<program::Override>;

/// Every other combination of the options that change the code, as overrides of a program that compiles. An option in
/// `settings` stays as it is set, and levels that lack one of the program's types are left out.
std::vector<Variation> matrixFor(const Compilation& compilation, const front::Settings& settings, bool withAllocators);

front::Settings varied(front::Settings settings, const Variation& variation);

/// "opt=2 regs=4".
std::string textOf(const Variation& variation);

}  // namespace spillway::shell
