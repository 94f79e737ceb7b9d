#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/inspect/run/debugger.h"

/// What to call a register or a cell of the stack, and how to show its bits.
namespace spillway::web {

struct Reading {
  std::string name;     // of the variable that it holds, if any
  std::string role;     // what else there is to say of it: "saved rbx", "caller's"
  std::string value;    // of a cell, with `??` for each byte that was never written
  bool isKnown = true;  // whether `value` is one, rather than words on why there is none
};

Reading readRegister(const inspect::Debugger& debugger, const inspect::RegisterState& state, bool hexadecimal);
Reading readCell(const inspect::Debugger& debugger, const inspect::SlotState& state, uint32_t index, bool hexadecimal);

Reading readValue(const inspect::Debugger& debugger, const inspect::InterpretedValue& value, bool hexadecimal);

/// A register that is best shown as a row of lanes or bits.
struct LaneReading {
  std::string registerName;  // "ymm3"
  std::string name;
  std::string role;
  std::vector<std::string> lanes;
};

/// There is none for a register that holds a scalar, or only zeros that nobody needs.
std::optional<LaneReading> readLanes(const inspect::Debugger& debugger, const inspect::RegisterState& state,
                                     bool hexadecimal);

}  // namespace spillway::web
