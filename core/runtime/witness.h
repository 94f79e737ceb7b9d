#pragma once

#include <cstddef>
#include <cstdint>

#include "core/meta/registers.h"
#include "core/runtime/layout.h"

namespace spillway::guest {

/// Is told which bits of the machine the C library acts on.
class Witness {
 public:
  virtual ~Witness() = default;

  // What it does depends on these: the lowest bytes of a register, or some of memory.
  virtual void uses(Reg reg, size_t size) = 0;
  virtual void uses(MemoryRange bytes) = 0;
  /// How many of these bytes, from the first, may be read ahead without a word to the witness.
  virtual size_t mayReadAhead(MemoryRange bytes) const = 0;

  virtual void writes(MemoryRange bytes) = 0;
  /// Without looking at them. The two places may overlap.
  virtual void copies(MemoryRange to, uint64_t from) = 0;
};

}  // namespace spillway::guest
