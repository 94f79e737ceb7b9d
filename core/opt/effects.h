#pragma once

#include "core/opt/memory_set.h"
#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::opt {

/// What a call may do, itself or through the calls that it makes.
struct Effects {
  MemorySet writes = 0;
  bool isImpure = false;  // it does more than compute from its arguments, and perhaps trap
  bool resumes = false;   // the interpreter may go on from within it
  bool throws = false;

  bool operator==(const Effects&) const = default;
};

using EffectsTable = IdMap<FunctionId, Effects>;

EffectsTable findEffects(const program::Program& program);

}  // namespace spillway::opt
