#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/meta/metadata.h"
#include "core/program/unit.h"
#include "core/runtime/guest.h"

namespace spillway::guest {

/// A compiled program, ready to be mapped at kCode, and what the runtime needs beside its bytes.
struct Image {
  std::vector<uint8_t> bytes;
  uint64_t stackSize = 0;  // whole pages
  Cpu cpu = Cpu::V3;
  Metadata metadata;
  /// What the interpreter runs. Code that never deoptimises has none.
  std::shared_ptr<const program::Unit> source;

  uint64_t stackLimit() const { return kStackTop - stackSize; }
  uint64_t halfHeapSize() const { return metadata.usesHeap ? halfSizeFor(metadata.options.heap) : 0; }

  /// An access here is the trap `stack_overflow`. Any other stray access is a fault of ours.
  bool isInGuardPage(uint64_t address) const { return address < stackLimit() && address >= stackLimit() - kPageSize; }
};

}  // namespace spillway::guest
