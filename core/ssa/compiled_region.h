#pragma once

#include <optional>

#include "core/base/short_list.h"
#include "core/program/program.h"

namespace spillway::ssa {

/// Statements that compiled code runs one after the other: a block of the source, and those after it that start only
/// because of a guard or a catch.
struct Stretch {
  Slice statements;
  ShortList<program::BlockId> successors;  // as its terminator names them; a switch's each once
};

/// Whether compiled code goes no further than this statement, but leaves for the interpreter.
bool alwaysDeoptimises(const program::Statement& statement, const Options& options);

/// The part of a function that is compiled, as the stretch that starts at each block, if one does. What can be reached
/// only through a failed guard, a catch or a `deopt` is the interpreter's.
IdMap<program::BlockId, std::optional<Stretch>> findCompiledRegion(const program::Function& function,
                                                                   const Options& options);

}  // namespace spillway::ssa
