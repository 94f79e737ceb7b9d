#pragma once

#include <string_view>

#include "core/front/assembly/dialect.h"
#include "core/front/source/outline.h"

namespace spillway::assembled {

/// The labels of a text that does not assemble, as it seldom does while a name is being typed. Each line is read alone.
front::Outline roughOutlineOf(std::string_view text, assembly::Dialect dialect);

}  // namespace spillway::assembled
