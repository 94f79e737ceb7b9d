#pragma once

#include "core/front/assembly/sections.h"
#include "core/front/assembly/symbols.h"

namespace spillway::assembly {

/// Gives each stretch its offset and size, with as many jumps short as can be, in linear time.
void relax(Section& section, SectionId id, const Symbols& symbols);

}  // namespace spillway::assembly
