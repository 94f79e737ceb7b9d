#pragma once

#include <memory>

#include "core/base/diagnostic.h"
#include "core/base/sources.h"
#include "core/front/source/unit.h"

/// Bril, the IR of Cornell's CS 6120. A file is parsed, each function is checked, and the Builder is given it.
namespace spillway::bril {

std::unique_ptr<front::Unit> unitOf(const SourceFile& source, Diagnostics& diagnostics);

}  // namespace spillway::bril
