#pragma once

#include "core/front/sir/syntax.h"
#include "core/program/builder.h"

namespace spillway::sir {

/// Checks the tree's code and gives it to the builder, which is then ready to finish. Even with errors, the builder's
/// draft has each function's name and types.
///
/// It uses the functions up. The claims stay, but for those about a function whose header did not parse.
void translate(Tree& tree, program::Builder& builder, FileId file, Diagnostics& diagnostics);

}  // namespace spillway::sir
