#pragma once

#include <span>
#include <string_view>

#include "core/base/mistake.h"
#include "core/front/sir/syntax.h"

namespace spillway::sir {

/// A place where two types meet that should be one.
struct Mismatch {
  struct Side {
    Type type;
    VariableId variable = kNo<VariableId>;  // none where the type is fixed, as a function's result is
  };

  Mistake mistake;
  Side found;
  Side wanted;
};

/// Reports all of a function's. Where a variable has its type only from a literal, as after `s = 0`, and would do as
/// well with the other type, that is the cause of each that it is part of, and is reported once in their place.
void reportMismatches(std::span<const Mismatch> mismatches, const Function& function, std::string_view text,
                      Diagnostics& diagnostics);

}  // namespace spillway::sir
