#pragma once

#include <cstdint>
#include <set>
#include <string_view>

#include "core/front/assembly/lexer.h"

namespace spillway::assembly {

/// Compiler Explorer takes out the directives for sections and alignment, which leaves variables among the code, where
/// they cannot be written. This finds where in such a text their labels are. It finds none if the text names a section
/// or a global, nor a label that is jumped to or measured from.
std::set<uint32_t> findStrayData(std::string_view text, const DemangledNames& demangled);

}  // namespace spillway::assembly
