#pragma once

#include <memory>

#include "core/compile/compilation.h"
#include "core/emit/emit.h"
#include "core/opt/context.h"
#include "core/ssa/function.h"
#include "core/vm/image.h"

namespace spillway {

/// What the compiler made on the way, kept for those who want to look.
struct Stages {
  ssa::Function built;
  ssa::Function optimised;
  lir::Function lir;
  regalloc::Allocation allocation;
  std::vector<opt::Remark> remarks;  // in the order of their lines
};

/// A variable that is not always in the register that it asked for.
struct RefusedRequest {
  VariableId variable;
  VariableId rival;  // none if it is an instruction that needs the register
};

struct CompiledFunction {
  emit::Code code;
  emit::FrameLayout frame;
  uint32_t nodeSize = 0;
  uint32_t spillSlotCount = 0;
  uint32_t imageOffset = 0;
  uint64_t inliningReserve = 0;  // what the functions before it had left
  CodeRecord record;             // until linking moves it into the image
  std::vector<RefusedRequest> refusals;
  std::unique_ptr<Stages> stages;

  /// The number of the instruction that holds an offset into the code.
  uint32_t instructionAt(uint32_t offset) const;
};

/// Takes one checked function to bytes, with its calls still to be linked. It fails only at a limit.
Result<CompiledFunction> compileFunction(opt::Context& context, FunctionId id, const CompileSettings& settings);

/// The second half of that, from SSA form on.
Result<CompiledFunction> generateCode(ssa::Function ssa, const program::Program& program,
                                      const CompileSettings& settings);

}  // namespace spillway
