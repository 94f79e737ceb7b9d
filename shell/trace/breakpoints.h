#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/inspect/run/places.h"

namespace spillway::shell {

using SourceLines = IdMap<FileId, std::vector<std::string_view>>;

/// The lines that some `[FILE:]LINE` name in a program whose one file has `lineCount`. FILE may be any path to it, or
/// the end of the name that it was given by.
Result<std::set<Line>> parseBreakpoints(std::span<const std::string> arguments, const Compilation& compilation,
                                        const SourceLines& texts);

}  // namespace spillway::shell
