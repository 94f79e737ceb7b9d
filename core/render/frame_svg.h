#pragma once

#include <span>
#include <string>

#include "core/inspect/code/report.h"

namespace spillway::render {

/// The frame maps of some functions, one under another, as an SVG document for a slide. It refers to nothing outside
/// itself, and brings its own white ground.
std::string frameSvg(std::span<const inspect::FunctionReport> functions);

}  // namespace spillway::render
