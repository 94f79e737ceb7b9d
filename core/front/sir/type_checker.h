#pragma once

#include <string_view>

#include "core/program/program.h"

namespace spillway::sir {

/// Checks each statement against its variables' types, and gives each operand its type and each literal its bits.
void checkTypes(Function& function, const Program& program, std::string_view text, Diagnostics& diagnostics);

/// Reports the first variable that nothing has given a type.
void checkAllTypesKnown(const Function& function, std::string_view text, Diagnostics& diagnostics);

/// "'f' takes 2 arguments, not 3".
std::string describeArgumentCount(std::string_view name, size_t wanted, size_t given);
bool checkArgumentCount(Span span, std::string_view name, size_t wanted, size_t given, Diagnostics& diagnostics);

}  // namespace spillway::sir
