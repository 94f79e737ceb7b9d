#pragma once

#include <string>

#include "core/debug/debugger.h"

/// What to call a register or a cell of the stack, and how to show its bits.
namespace spillway::web {

struct Reading {
  std::string name;     // of the variable that it holds, if any
  std::string role;     // what else there is to say of it: "saved rbx", "caller's"
  std::string value;    // of a cell, with `??` for each byte that was never written
  bool isKnown = true;  // whether `value` is one, rather than words on why there is none
};

Reading readRegister(const debug::Debugger& debugger, const debug::RegisterState& state, bool hexadecimal);
Reading readCell(const debug::Debugger& debugger, const debug::SlotState& state, uint32_t index, bool hexadecimal);

/// The words for a slot's role: "return address".
std::string roleOf(const SlotReport& slot);

}  // namespace spillway::web
