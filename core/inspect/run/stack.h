#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/inspect/code/frame_report.h"
#include "core/inspect/run/observed_stack.h"
#include "core/inspect/run/owners.h"

namespace spillway::inspect {

/// In a saved register, what is held is a caller's. Without an owner, the type is a temporary's or else Type::None.
struct SlotState : Holding {
  const SlotReport* slot = nullptr;  // under assembly there is none, but an entry
  std::optional<StackEntry> entry;
  uint64_t address = 0;
  bool isAllocated = false;   // it is at or above rsp: the prologue has made it, and the epilogue has not dropped it
  bool isRoot = false;        // see rootsOf
  Type cellType = Type::I64;  // what its cells are best read as. An array, a vector or a large slot has several
  uint32_t cellCount = 1;

  /// Of an entry, the nearest that there is.
  SlotRole role() const;
};

/// The part of the stack that one of the machine's calls has. Of a deoptimised one, just the return address is left.
struct StackFrame {
  std::vector<SlotState> slots;     // parallel to FrameReport::slots
  std::vector<SlotState> incoming;  // parallel to FrameReport::incoming; the caller's frame has them too
};

/// `layout` is that of the call's function, and must outlive the result.
StackFrame stackFrameOf(const RunState& state, size_t call, const FrameReport& layout);
/// Of a call of assembly.
StackFrame stackFrameOf(const RunState& state, std::span<const StackEntry> entries);

/// Some bytes of the stack, up to eight.
struct Cell {
  uint64_t bits = 0;
  uint8_t size = 0;
  uint8_t written = 0;  // a bit for each byte that has ever been written, the lowest address in bit 0

  bool isWritten() const { return written == (1U << size) - 1; }
};

Cell cellOf(const RunState& state, const SlotState& slot, uint32_t index = 0);
/// The cells together, as far as one value can reach.
WideBits bitsOf(const RunState& state, const SlotState& slot);

}  // namespace spillway::inspect
