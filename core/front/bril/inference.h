#pragma once

#include "core/front/bril/syntax.h"

namespace spillway::bril {

/// Finds the types that reach each argument, those that each instruction gives, and the variables that some path reads
/// before it assigns them. As in brili, a value has the type that its operation gives, whatever type is stated.
///
/// It passes over blocks that cannot be reached. False if the function has too many live values.
bool inferTypes(Function& function);

/// What an instruction gives, if its arguments have the types that they say.
TypeSet typesGivenBy(const Instruction& instruction);

}  // namespace spillway::bril
