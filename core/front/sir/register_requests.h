#pragma once

#include "core/front/sir/reader.h"
#include "core/program/program.h"

namespace spillway::sir {

/// Reads `@register`, if that comes next.
bool parseRegisterRequest(Reader& reader, Function& function, VariableId variable);

/// Drops, with a warning, each request that no allocation could grant.
void checkRegisterRequests(Function& function, const Program& program, Diagnostics& diagnostics);

}  // namespace spillway::sir
