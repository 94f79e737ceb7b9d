#pragma once

#include <string>

#include "core/source/reader.h"
#include "core/source/scope.h"

namespace spillway::source {

/// Reads an instruction from just after its `x =`, or from its start if `result` is none, and adds it to the function.
bool parseStatement(Reader& reader, Scope& scope, Function& function, Assignee result = {});

std::string hintForCall(std::string_view callee);

}  // namespace spillway::source
