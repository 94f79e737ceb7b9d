#pragma once

#include <cstdint>
#include <vector>

#include "core/inspect/run/run_state.h"

namespace spillway::inspect {

/// Some bytes of the stack under a function in assembly. No table describes such a frame, so all of this is what the
/// run itself has shown.
struct StackEntry {
  enum class Is : uint8_t {
    ReturnAddress,
    SavedRegister,  // the caller's `reg`
    Canary,
    Argument,    // on its way to a callee, or from the caller outside
    EntryValue,  // what the function was handed in `reg`
    Value,
    ArgumentCount,  // these three are what `_start` finds
    ArgumentPointer,
    EndOfArguments,
    Unwritten,  // only these two may be of more than eight bytes
    Leftovers,  // of a call that is over
  };
  enum class Zone : uint8_t { Frame, Red, BeyondRed, Shadow };

  Is is = Is::Value;
  Zone zone = Zone::Frame;
  guest::MemoryRange bytes;
  uint64_t bits = 0;
  uint64_t writer = 0;         // the address of an instruction, unless it was there at the start
  bool isByRuntime = false;    // the library has written it at that call, or a system call
  bool isOverwritten = false;  // a return address or a canary that is one no longer
  Reg reg = Reg::None;
  const program::Variable* parameter = nullptr;  // of an argument or an entry value, if its function states types

  bool hasValue() const { return is != Is::Unwritten && is != Is::Leftovers; }
};

/// A call's part of the stack, the lowest first: what it has put below rsp, its frame, and its return address. Above
/// that of the outermost come the arguments of the call from outside, which are laid out as `outermost` says.
std::vector<StackEntry> observedStackOf(const RunState& state, size_t call, const CallLayout& outermost);

}  // namespace spillway::inspect
