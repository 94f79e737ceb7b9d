#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/base/result.h"
#include "core/regalloc/allocation.h"
#include "core/regalloc/record/record.h"

namespace spillway::regalloc {

struct Task {
  std::span<const Reg> registers;  // in order of preference
  RegisterSet calleeSaved;
  Allocator allocator = Allocator::Linear;
  std::span<const HandChoice> byHand;  // which colouring keeps to
  Record* record = nullptr;            // is written, if there is one
};

struct Attempt {
  /// A failure says what the function has too much of.
  Result<Allocation> allocation;
  std::optional<uint32_t> culprit = std::nullopt;  // the instruction at which it failed, if any one is to blame
};

/// Gives every value its places, and adds the function's spill slots. It fails if far more is live than the language's
/// limits allow, or if an instruction needs more registers than it can have.
Attempt allocate(lir::Function& function, const Task& task);

}  // namespace spillway::regalloc
