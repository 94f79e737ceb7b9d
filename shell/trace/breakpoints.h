#pragma once

#include <set>
#include <span>
#include <string>

#include "core/base/result.h"
#include "core/inspect/run/places.h"

namespace spillway::shell {

/// The lines that some `[FILE:]LINE` name in a program whose one file has `lineCount`. FILE may be any path to it, or
/// the end of the name that it was given by.
Result<std::set<inspect::SourceLine>> parseBreakpoints(std::span<const std::string> arguments,
                                                       const Compilation& compilation, size_t lineCount);

}  // namespace spillway::shell
