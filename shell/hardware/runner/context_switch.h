#pragma once

#include <cstdint>
#include <optional>

#include "core/runtime/guest.h"
#include "shell/hardware/protocol.h"

/// The way into compiled code and the ways out of it. Each side has its own stack, and finds its registers as it left
/// them.
namespace spillway::hardware {

/// Writes the code, of at most guest::Layout::kStubSize bytes, by which the guest leaves through the stub `number`.
void writeStub(uint32_t number, uint8_t* code);

/// Makes a fault in compiled code, or the parent's stop signal, a way out of resumeGuest.
bool catchSignals(const guest::Layout& layout);

/// Starts a run, with floats as a new process has them. The level says which vector and mask registers the code has,
/// and the CPU must have them too.
void prepareGuest(Cpu level);

/// Whether the parent's stop signal has come.
bool hasBeenAskedToStop();

/// Runs from `registers` and updates them. Then rip is at the stub by which the code has left, or else a signal has
/// stopped it there.
std::optional<protocol::Signal> resumeGuest(guest::Registers& registers, bool isTraced);

}  // namespace spillway::hardware
