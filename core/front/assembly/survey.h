#pragma once

#include <cstdint>
#include <set>
#include <string_view>

#include "core/front/assembly/lexer.h"

namespace spillway::assembly {

/// What Compiler Explorer leaves unsaid, and so must be seen from all of a text before it is read.
struct Survey {
  Syntax syntax = Syntax::Att;      // at its start
  Syntax prevailing = Syntax::Att;  // by its last directive, or else as at its start
  DemangledNames demangled;
  std::set<uint32_t> strayData;  // where the labels are of variables that no directive puts in a section
};

Survey surveyGnu(std::string_view text);

}  // namespace spillway::assembly
