#pragma once

#include <string_view>

#include "core/base/diagnostic.h"
#include "core/front/assembly/dialect.h"
#include "core/object/assembly.h"

namespace spillway::assembly {

/// The bytes that the dialect's own assembler would make of a text. If there are errors, the result is empty.
/// The name of the file only tells `.S`, whose lines for the C preprocessor are errors, from `.s`.
object::Assembly assemble(std::string_view text, Dialect dialect, Diagnostics& diagnostics,
                          std::string_view fileName = {});

}  // namespace spillway::assembly
