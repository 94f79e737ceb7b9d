#pragma once

#include <vector>

#include "core/inspect/run/values.h"

namespace spillway::inspect {

using object::Presence;

struct VariableState {
  VariableId variable{};
  const program::Variable* declared = nullptr;
  Presence presence = Presence::Gone;
  Value value;                     // if it is held
  std::vector<Storage> locations;  // likewise: registers first

  bool isHeld() const { return presence == Presence::Held; }
};

/// All that are in scope in a frame, in the order of their ids.
std::vector<VariableState> variablesIn(const RunState& state, size_t depth);

}  // namespace spillway::inspect
