#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/meta/metadata.h"
#include "core/program/program.h"
#include "core/runtime/guest.h"

namespace spillway::guest {

/// A compiled program, ready to be mapped, and what the runtime needs beside its bytes.
struct Image {
  std::vector<uint8_t> bytes;
  uint64_t stackSize = 0;  // whole pages
  Cpu cpu = Cpu::V3;
  Metadata metadata;
  /// What the interpreter runs. Code that never deoptimises has none.
  std::shared_ptr<const program::Program> program;
  Layout layout;

  MemoryRange code() const { return {layout.code, bytes.size()}; }
  MemoryRange stack() const { return {layout.stackTop - stackSize, stackSize}; }
  /// An access here is the trap `stack_overflow`. Any other stray access is a fault of ours.
  MemoryRange guardPage() const { return {stack().address - kPageSize, kPageSize}; }
  MemoryRange heap() const { return {layout.heap, metadata.usesHeap ? 2 * halfSizeFor(metadata.options.heap) : 0}; }
  MemoryRange halfOfHeap(size_t which) const { return {layout.heap + which * heap().size / 2, heap().size / 2}; }

  /// Whether an address is in any part of the guest, even one that cannot be touched.
  bool claims(uint64_t address) const;

  /// Whether the parts are whole pages that a process can have, and keep clear of each other.
  bool fitsLayout() const;
};

}  // namespace spillway::guest
