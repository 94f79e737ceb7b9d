#pragma once

#include <string_view>

#include "core/analysis/flow.h"
#include "core/analysis/phis.h"
#include "core/meta/options.h"
#include "core/program/program.h"

namespace spillway {

/// The blocks that can be reached, with their own text from `file`. The values are the variables, by their ids. A
/// front end's temporary is accessed only if it lives from one block to another.
analysis::Flow flowAsWritten(const program::Program& program, FunctionId function, std::string_view file);

/// What the compiler makes of those blocks. It builds the SSA form again.
analysis::BuiltForm builtFormOf(const program::Program& program, const Options& options, FunctionId function);

}  // namespace spillway
