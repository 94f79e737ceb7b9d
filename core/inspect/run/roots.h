#pragma once

#include <vector>

#include "core/inspect/run/interpreted_frame.h"
#include "core/inspect/run/owners.h"

namespace spillway::inspect {

/// A place whose object the collector keeps, and to which it writes the new address.
struct Root {
  Storage place;
  std::vector<Owner> owners;  // none for a temporary
  size_t depth = 0;           // of a frame of the call that needs it
  uint64_t target = 0;
  FramePart part = FramePart::Local;  // in the interpreter
};

/// Those of one of the machine's calls, without the null ones. At a safepoint, where every call but the innermost is,
/// they are what its reference map names. Elsewhere nothing collects, and they are the places of live variables.
std::vector<Root> rootsOf(const RunState& state, size_t call);

}  // namespace spillway::inspect
