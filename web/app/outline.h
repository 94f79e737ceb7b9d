#pragma once

#include <span>
#include <string>

#include "web/examples/example.h"
#include "web/workspace/workspace.h"

namespace spillway::web {

/// As JSON, all that the plain view shows besides a function's report: the examples, options, notice, messages, tests
/// and the names of the functions. site/outline.d.ts is the other side.
std::string outlineOf(const Workspace& workspace, std::span<const Example> examples);

/// The report of `show --json` on one function of the listing, which may be from before an error.
std::string reportOnListed(const Document& document, uint32_t function);

}  // namespace spillway::web
