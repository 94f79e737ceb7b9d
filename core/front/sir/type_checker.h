#pragma once

#include <string_view>

#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// Checks each statement against its variables' types, and gives each operand its type and each literal its bits.
void checkTypes(Function& function, const Tree& tree, Diagnostics& diagnostics);

/// Reports the first variable that nothing has given a type.
void checkAllTypesKnown(const Function& function, std::string_view text, Diagnostics& diagnostics);

}  // namespace spillway::sir
