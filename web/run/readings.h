#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/inspect/run/debugger.h"
#include "core/inspect/run/interpreted_frame.h"

/// What to call a register or a cell of the stack, and how to show its bits.
namespace spillway::web {

struct Reading {
  std::vector<std::string> names;  // of the variables whose value it holds
  std::string role;                // what else there is to say of it: "saved rbx", "caller's"
  std::string value;               // of a cell, with `??` for each byte that was never written
  bool isKnown = true;             // whether `value` is one, rather than words on why there is none

  std::string name() const;
};

/// Bits of no known type. Addresses and the like mean nothing in decimal.
std::string plainText(uint64_t bits, bool hexadecimal);

Reading readRegister(const inspect::Debugger& debugger, const inspect::RegisterState& reg, bool hexadecimal);
Reading readCell(const inspect::RunState& state, const inspect::SlotState& slot, uint32_t index, bool hexadecimal);
Reading readValue(const inspect::RunState& state, size_t depth, const inspect::InterpretedValue& held,
                  bool hexadecimal);

/// A register that is best shown as a row of lanes or bits.
struct LaneReading {
  Reading reading;
  std::string registerName;  // "ymm3"
  std::vector<std::string> lanes;
};

/// There is none for a register that holds a scalar, or only zeros that nobody needs.
std::optional<LaneReading> readLanes(const inspect::Debugger& debugger, const inspect::RegisterState& reg,
                                     bool hexadecimal);

}  // namespace spillway::web
