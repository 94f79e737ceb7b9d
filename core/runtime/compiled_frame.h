#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/meta/metadata.h"
#include "core/runtime/collector.h"
#include "core/runtime/guest.h"
#include "core/runtime/memory.h"

namespace spillway {

/// A frame of compiled code that stands at a safepoint.
struct CompiledFrame {
  const CodeRecord* code = nullptr;
  const Safepoint* safepoint = nullptr;
  uint64_t rsp = 0;  // that its offsets count from: before any realignment

  /// The frame whose call has put its return address at `returnSlot`, if that call is a safepoint. `rbp` is as it
  /// was at the call.
  static std::optional<CompiledFrame> above(uint64_t returnSlot, uint64_t rbp, const Metadata& metadata,
                                            const guest::Memory& memory);

  const SafepointTable& table() const { return code->table; }
  /// Where its own return address is.
  uint64_t returnSlot() const { return rsp + code->frameSize; }

  /// Does what the function's epilogue would: gives the saved registers back, and leaves rsp at the return address.
  void pop(guest::Registers& registers, const guest::Memory& memory) const;
};

/// What `qsort` and `bsearch` take of the stack while they wait for a comparison: its return address, which is
/// RuntimeEntry::Compared, and room for Win64's homes. They save no register.
constexpr uint64_t kLibraryFrameSize = 48;

/// The first slot from `returnSlot` on whose return address is not the C library's.
uint64_t skipLibraryFrames(uint64_t returnSlot, const guest::Memory& memory);

/// The frames on the machine's stack, from where rsp points at a return address.
struct MachineStack {
  uint64_t outermostReturnSlot = 0;
  /// For each stretch of interpreted frames that is waiting for compiled code, the slot of the address to which it
  /// will itself return; the outermost first.
  std::span<const uint64_t> interpreted;

  /// Gives the collector what the reference maps name, in every compiled frame.
  void updateRoots(Collector& collector, const Metadata& metadata, guest::Registers& registers,
                   const guest::Memory& memory) const;
};

}  // namespace spillway
