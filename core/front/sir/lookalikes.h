#pragma once

#include <string>
#include <string_view>

#include "core/front/sir/syntax.h"

/// What parses, but does not mean here what it means elsewhere: `p.x = 5` assigns a variable called `p.x`, and both
/// `a // 2` and `a; b = 1` end in a comment. The variables must have their types.
namespace spillway::sir {

void warnOfLookalikes(const Function& function, const Tree& tree, Diagnostics& diagnostics);

/// For a variable that nothing assigns, if one of these is the reason.
std::string hintForLookalike(const Function& function, const Tree& tree, std::string_view name);

}  // namespace spillway::sir
