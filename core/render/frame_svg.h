#pragma once

#include <span>
#include <string>

#include "core/inspect/code/report.h"

namespace spillway::render {

struct FrameStyle {
  bool isCompact = false;  // for a slide: narrow, and without the reasons
  bool isBlank = false;    // for an exam: only addresses and sizes, with a line to write on
};

/// The frame maps of some functions, one under another, as an SVG document. It refers to nothing outside itself, and
/// brings its own white ground. It is as wide as its longest name needs.
std::string frameSvg(std::span<const inspect::FunctionReport> functions, FrameStyle style = {});

}  // namespace spillway::render
