#include "core/compile/pipeline.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/amd64/convention.h"
#include "core/base/bits.h"
#include "core/base/check.h"
#include "core/base/limits.h"
#include "core/compile/optimise.h"
#include "core/emit/safepoint_table.h"
#include "core/lower/lower.h"
#include "core/regalloc/checker.h"

namespace spillway {
namespace {

Result<regalloc::Allocation> allocateRegisters(lir::Function& function, const Options& options, bool verifies) {
  const std::vector<Reg> registers = amd64::allocatableRegisters(options, function.reservedRegisters());
  const RegisterSet calleeSaved = amd64::conventionOf(options.abi).calleeSaved;
  Result<regalloc::Allocation> allocation = regalloc::allocate(function, registers, calleeSaved);
  if (allocation && verifies)
    requireSound(check(function, *allocation, registers, calleeSaved), function.name, "register allocation");
  return allocation;
}

CodeRecord describeCode(const lir::Function& lir, const emit::FrameLayout& frame) {
  CodeRecord record = {.frameSize = frame.frameSize, .realignsStack = frame.realignsStack(), .call = lir.call};
  for (const auto* slots : {&frame.pushed, &frame.savedVectors}) {
    for (const lir::SlotId slot : *slots)
      record.saved.push_back({lir.slots[slot].saved, static_cast<uint32_t>(frame.offsets[slot])});
  }
  return record;
}

uint32_t countSpillSlots(const lir::Function& function) {
  const auto isSpill = [](const lir::Slot& slot) { return slot.role == SlotRole::Spill; };
  return static_cast<uint32_t>(std::count_if(function.slots.begin(), function.slots.end(), isSpill));
}

}  // namespace

Result<CompiledFunction> compileFunction(opt::Context& context, FunctionId id, const CompileSettings& settings) {
  context.forgetSmallBodies();
  const uint64_t inliningReserve = context.inliningReserve();
  Result<ssa::Function> ssa = context.build(id);
  if (!ssa) return ssa.failure();
  ssa::Function built = settings.keepStages ? *ssa : ssa::Function();
  std::vector<opt::Remark> remarks;
  optimise(*ssa, context, {settings.verify, settings.keepStages ? &remarks : nullptr});

  Result<CompiledFunction> result = generateCode(std::move(*ssa), context.program(), settings);
  if (result) result->inliningReserve = inliningReserve;
  if (result && result->stages) {
    result->stages->built = std::move(built);
    result->stages->remarks = std::move(remarks);
  }
  return result;
}

Result<CompiledFunction> generateCode(ssa::Function ssa, const program::Program& program,
                                      const CompileSettings& settings) {
  const Options& options = program.options;
  lir::Function lir = lower::lower(ssa, options);
  const program::Function& source = program.functions[ssa.id];
  const uint32_t nodeSize = nodeSizeOf(ssa);
  // Memory peaks in the allocator, which can have this.
  if (!settings.keepStages) ssa = {};

  Result<regalloc::Allocation> allocation = allocateRegisters(lir, options, settings.verify);
  if (!allocation) return Failure{fmt::format("as compiled, {} has {}", inQuotes(source.name), allocation.error())};
  Result<emit::FrameLayout> frame = emit::layOutFrame(lir, allocation->written, options);
  if (!frame)
    return Failure{fmt::format("{} needs {}; that is the option max_frame", inQuotes(source.name), frame.error())};
  emit::Code code = emit::emitCode(lir, *allocation, *frame, options, settings.keepStages);

  CompiledFunction result = {std::move(code), std::move(*frame), nodeSize, countSpillSlots(lir)};
  result.record = describeCode(lir, result.frame);
  result.record.table = emit::recordSafepoints(lir, *allocation, result.frame, result.code);
  for (const auto& [vreg, rival] : allocation->refusals)
    result.refusals.push_back(
        {lir.vregs[vreg].variable, rival == kNo<lir::VReg> ? kNo<VariableId> : lir.vregs[rival].variable});
  if (settings.keepStages)
    result.stages = std::make_unique<Stages>(Stages{{}, std::move(ssa), std::move(lir), std::move(*allocation)});
  return result;
}

uint32_t CompiledFunction::instructionAt(uint32_t offset) const {
  const std::vector<uint32_t>& offsets = code.machine.instructionOffsets;
  return static_cast<uint32_t>(std::upper_bound(offsets.begin(), offsets.end(), offset) - offsets.begin() - 1);
}

}  // namespace spillway
