#pragma once

#include <memory>

#include "core/front/sir/syntax.h"
#include "core/front/source/unit.h"

namespace spillway::sir {

/// What checks the tree's code, and gives it to a builder. Even with errors, the builder's draft gets each function's
/// name and types.
std::unique_ptr<front::Unit> unitOf(Tree tree);

}  // namespace spillway::sir
