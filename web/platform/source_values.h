#pragma once

#include <emscripten/val.h>

#include "core/base/sources.h"

/// A program's files as JavaScript has them: an array of the SourceFile of site/spillway.d.ts.
namespace spillway::web {

emscripten::val valueOf(const Sources& sources);

/// A language that this release lacks, or none, is taken from the file's name.
Sources sourcesFrom(const emscripten::val& files);

}  // namespace spillway::web
