#pragma once

#include <cstdint>
#include <variant>

#include "core/runtime/guest.h"

/// The way into compiled code and the ways out of it. Each side has its own stack, and finds its registers as it left
/// them.
namespace spillway::hardware {

struct Signal {
  int number;
  uint64_t address;  // that could not be reached, if that is what the signal is about
};

/// Why compiled code has stopped running.
using GuestExit = std::variant<RuntimeEntry, Signal>;

/// Writes the code, of at most guest::Layout::kStubSize bytes, by which the guest leaves for `entry`.
void writeStub(RuntimeEntry entry, uint8_t* code);

/// Makes a fault in compiled code, or the parent's stop signal, a way out of resumeGuest.
bool catchSignals(const guest::Layout& layout);

/// Says which vector and mask registers the code has. The CPU must have them too.
void setGuestLevel(Cpu level);

/// Whether the parent's stop signal has come.
bool hasBeenAskedToStop();

/// Runs from `registers` and updates them. After a signal, rip is that of the instruction that met it.
GuestExit resumeGuest(guest::Registers& registers, bool isTraced);

}  // namespace spillway::hardware
