#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "core/meta/metadata.h"
#include "core/program/program.h"
#include "core/runtime/guest.h"

namespace spillway::guest {

/// `int3`, which fills the gaps in code and the rest of its last page.
constexpr uint8_t kCodeFiller = 0xcc;

/// A compiled program, ready to be mapped, and what the runtime needs beside its bytes.
struct Image {
  std::vector<uint8_t> bytes;
  uint64_t stackSize = 0;  // whole pages
  Cpu cpu = Cpu::V3;
  Metadata metadata;
  /// What the interpreter runs. Code that never deoptimises has none.
  std::shared_ptr<const program::Program> program;
  Layout layout;

  std::vector<uint8_t> constants;
  /// How the data starts in each run. Zeros follow, up to `dataSize`.
  std::vector<uint8_t> data;
  uint64_t dataSize = 0;
  uint64_t arenaSize = 0;  // all zeros at the start

  MemoryRange code() const { return {layout.code, bytes.size()}; }
  // A CPU guards memory by the page, so the stepper does too.
  MemoryRange constantPages() const { return pagesAt(layout.constants, constants.size()); }
  MemoryRange dataPages() const { return pagesAt(layout.data, std::max<uint64_t>(dataSize, data.size())); }
  MemoryRange arena() const { return pagesAt(layout.arena, arenaSize); }
  /// In a process, other frames lie above the outermost call's. A page stands for them, so that an overrun there gets
  /// as far as the `ret`, as it would in any other call.
  MemoryRange stack() const {
    return {layout.stackTop - stackSize, stackSize + (metadata.mayMisbehave ? kPageSize : 0)};
  }
  /// An access here is the trap `stack_overflow`.
  MemoryRange guardPage() const { return {stack().address - kPageSize, kPageSize}; }
  MemoryRange heap() const { return {layout.heap, metadata.usesHeap ? 2 * halfSizeFor(metadata.options.heap) : 0}; }
  MemoryRange halfOfHeap(size_t which) const { return {layout.heap + which * heap().size / 2, heap().size / 2}; }

  uint64_t addressOf(Symbol symbol) const;
  /// That of the function which holds an address, or null.
  const CodeRecord* recordAt(uint64_t address) const;
  bool isEntryOfFunction(uint64_t address) const;

  /// Words that follow an address which the memory has refused.
  std::string_view whyUnreachable(uint64_t address) const;

  /// Whether the parts are whole pages that a process can have, and keep clear of each other, and are in the code's
  /// reach.
  bool fitsLayout() const;
};

}  // namespace spillway::guest
