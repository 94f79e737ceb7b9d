#pragma once

#include <optional>
#include <vector>

#include "core/inspect/run/variables.h"

namespace spillway::inspect {

/// Whose some bits are. One value may be several variables'.
struct Owner {
  FunctionId function{};
  VariableId variable{};  // of that function's source
  const program::Variable* declared = nullptr;
  size_t depth = 0;  // of its frame; of an argument, that of the caller
  /// A variable's own slot is its own even while the bits in it are not: before it is assigned, or once it is a dead
  /// reference that a collection has left behind.
  Presence presence = Presence::Held;
  bool isAddress = false;   // they are that by which the variable is passed
  bool isArgument = false;  // they are on their way to a callee, whose parameter it is

  bool isHeld() const { return presence == Presence::Held; }
};

Owner ownerAt(const RunState& state, size_t depth, VariableId variable);
/// An inlined call that is over, or yet to come, has no frame and so no variables.
std::optional<Owner> ownerOf(const RunState& state, size_t call, LocalId local);

/// What a register or a slot is known to hold.
struct Holding {
  Type type = Type::None;     // of a reference whose class is not known, Type::Object
  std::vector<Owner> owners;  // the outermost first; none if it is a temporary
};

/// For a compiled call, at its present moment.
Holding holdingOf(const RunState& state, size_t call, Reg reg);
Holding holdingOf(const RunState& state, size_t call, object::SlotId slot);

/// The caller whose value a call has found in a callee-saved register, unless it is the one outside.
std::optional<size_t> callerThatUses(const RunState& state, Reg reg, size_t call);

struct RegisterState : Holding {
  Reg reg = Reg::None;
  WideBits bits{};
  bool isCallers = false;   // the present call has to hand it back, and has not taken it for itself
  bool isLeftover = false;  // of a call to the library or another file, which may leave anything there
};

/// Those that the next instruction reads, if it is assembly. They are all that it has for variables.
std::vector<Reg> registersReadAt(const RunState& state);

/// All that the program's level has, in the order of Reg.
std::vector<RegisterState> registersIn(const RunState& state);

}  // namespace spillway::inspect
