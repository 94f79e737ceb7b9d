#pragma once

#include <memory>

#include "core/compile/compilation.h"
#include "core/emit/emit.h"
#include "core/ssa/function.h"

// The stages' insides, for the reports that have yet to read a Description. This file goes with the last of them.
namespace spillway {

struct Stages {
  ssa::Function optimised;
  lir::Function lir;
  regalloc::Allocation allocation;
};

struct CompiledFunction {
  emit::Code code;
  emit::FrameLayout frame;
  std::unique_ptr<Stages> stages;

  uint32_t instructionAt(uint32_t offset) const {
    const std::vector<uint32_t>& offsets = code.machine.instructionOffsets;
    return static_cast<uint32_t>(std::upper_bound(offsets.begin(), offsets.end(), offset) - offsets.begin() - 1);
  }
};

}  // namespace spillway
