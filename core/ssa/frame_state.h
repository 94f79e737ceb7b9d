#pragma once

#include <cstdint>
#include <span>

#include "core/base/id.h"
#include "core/meta/ids.h"
#include "core/meta/type.h"

namespace spillway::ssa {

/// An instruction, and the value that it gives.
enum class ValueId : uint32_t {};

/// The shape of one of the interpreter's frames. The values are the operands of a State instruction, so every pass
/// keeps them right as it does any others:
///
///     locals ... | operand stack ... | locks' owners ... | the caller's State, if inlined | Snapshots ...
///
/// An object that is optimised away is a Virtual instruction, which stands for its identity. What is in it changes, so
/// the innermost State has a Snapshot of each that its chain reaches: the Virtual, and then the values of its fields.
struct FrameState {
  FunctionId function{};
  uint32_t bci = 0;
  Type catches = Type::None;
  bool rethrows = false;
  bool hasLocals = false;  // without them, it only tells a throw which locks to release
  bool hasCaller = false;
  Slice locals;   // of the function's stateVariables
  Slice inFrame;  // likewise: stack arrays and, with locals=stack, variables. Their slots hold them, so no operand does
  uint32_t stackSize = 0;
  uint32_t lockCount = 0;
};

/// A State instruction, taken apart. It is good until the function next grows.
struct StateView {
  const FrameState& frame;
  std::span<const VariableId> variables;  // parallel to `locals`
  std::span<const VariableId> inFrame;
  std::span<const ValueId> locals;
  std::span<const ValueId> stack;
  std::span<const ValueId> locks;
  ValueId caller = kNo<ValueId>;
  std::span<const ValueId> snapshots;
};

}  // namespace spillway::ssa
