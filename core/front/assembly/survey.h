#pragma once

#include <string_view>

#include "core/front/assembly/lexer.h"

namespace spillway::assembly {

/// What Compiler Explorer leaves unsaid, and so must be seen from all of a text before it is read.
struct Survey {
  Syntax syntax = Syntax::Att;      // at its start
  Syntax prevailing = Syntax::Att;  // by its last directive, or else as at its start
  DemangledNames demangled;
};

Survey surveyGnu(std::string_view text);

}  // namespace spillway::assembly
