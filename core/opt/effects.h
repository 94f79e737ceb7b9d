#pragma once

#include <cstdint>

#include "core/program/program.h"
#include "core/ssa/function.h"

namespace spillway::opt {

/// A set of kinds of memory, a bit each. Types keep them apart: a store to one field changes no other field, and one to
/// an `i32[]` no other sort of array. Several kinds may share a bit, which only costs precision.
using MemorySet = uint64_t;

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

/// The kind of memory that a load or a store reaches. A length never changes, so it is of none.
MemorySet memoryOf(const ssa::Function& function, ssa::ValueId access);

/// What an instruction may change.
MemorySet writesOf(const ssa::Function& function, ssa::ValueId value, const EffectsTable& effects);

}  // namespace spillway::opt
