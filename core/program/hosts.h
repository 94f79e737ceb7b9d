#pragma once

#include <vector>

#include "core/meta/options.h"
#include "core/program/program.h"

namespace spillway::program {

/// The functions whose code may hold some of a function's lines: itself, and then in order all that might inline it.
/// Only a description can tell which of them did, and this spares the others one.
std::vector<FunctionId> hostsOf(FunctionId function, const Program& program, const Options& options);

}  // namespace spillway::program
