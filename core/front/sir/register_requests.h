#pragma once

#include "core/front/sir/reader.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// Reads `@register`, if that comes next.
bool parseRegisterRequest(Reader& reader, Function& function, VariableId variable);

}  // namespace spillway::sir
