#pragma once

#include "core/front/assembly/draft.h"
#include "core/front/assembly/gas_directives.h"
#include "core/front/assembly/statement.h"

namespace spillway::assembly {

/// Reads what follows a directive that puts bytes in a section.
void readGasData(Statement& statement, Draft& draft, const GasDirective& directive, Span name);

}  // namespace spillway::assembly
