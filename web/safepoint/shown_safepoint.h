#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/render/state_tables.h"
#include "web/document/listing.h"
#include "web/run/debug_session.h"

namespace spillway::web {

/// A safepoint's frames and virtual objects, with their values if a run is on either side of it.
struct ShownSafepoint {
  enum class Values : uint8_t {
    None,
    Held,    // by the machine, which is at the safepoint
    Became,  // the interpreter's, in the last step
  };

  /// The instruction must have a safepoint. `paused` may be null.
  ShownSafepoint(const Listing& listing, InstructionRef at, const DebugSession* paused);

  std::string_view explanation() const;

  const inspect::SafepointReport& report;
  FunctionId function;
  std::string title;  // "guard in area, at 0xf"
  Values values = Values::None;
  std::vector<render::StateTable> tables;
};

/// "guard on line 21".
std::string labelOf(const inspect::SafepointReport& safepoint, const inspect::FunctionReport& function);
/// "dead: fits, y", or nothing.
std::string deadWordsOf(const render::StateTable& table);

}  // namespace spillway::web
