#include "core/compile/pipeline.h"

#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

#include <fmt/format.h>

#include "core/amd64/convention.h"
#include "core/base/check.h"
#include "core/base/diagnostic.h"
#include "core/emit/safepoint_table.h"
#include "core/lower/lower.h"
#include "core/meta/passes.h"
#include "core/opt/passes.h"
#include "core/regalloc/allocate/allocate.h"
#include "core/regalloc/checker.h"
#include "core/ssa/verifier.h"

namespace spillway::pipeline {
namespace {

Ending buildSsa(Job& job) {
  job.context.forgetSmallBodies();
  Result<ssa::Function> built = job.context.build(job.id);
  if (!built) return built.failure();
  job.ssa = std::move(*built);
  return {};
}

Fault checkSsa(const Job& job) { return ssa::verify(job.ssa, job.program()); }

/// The row of a pass, which rewrites the SSA form and cannot fail.
template <auto Pass>
constexpr Stage pass(std::string_view name, uint8_t level, uint32_t growth) {
  const auto runPass = [](Job& job) -> Ending {
    if constexpr (std::is_invocable_v<decltype(Pass), ssa::Function&>) {
      Pass(job.ssa);
    } else {
      Pass(job.ssa, job.context);
    }
    return {};
  };
  return {name, runPass, checkSsa, level, growth, skipBitOf(name)};
}

Ending selectInstructions(Job& job) {
  job.lir = lower::lower(job.ssa, job.program(), job.options());
  for (const Remark& remark : job.lir.remarks) job.context.remark(remark.line, "{}", remark.text);
  job.nodeSize = nodeSizeOf(job.ssa);
  // Memory peaks in the allocator, which can have this.
  if (!job.isDescribed) job.ssa = {};
  return {};
}

std::vector<Reg> registersFor(const Job& job) {
  return amd64::allocatableRegisters(job.options(), job.lir.reservedRegisters());
}

RegisterSet calleeSavedFor(const Job& job) { return amd64::conventionOf(job.options().abi).calleeSaved; }

void remarkOnYield(Job& job) {
  if (job.allocation.yielded == regalloc::Yield::TooLarge) {
    job.context.remark(
        job.lir.line,
        "allocated by linear scan: too large to colour, at over {} million edges or {} million visits to them",
        regalloc::kMostEdges / 1'000'000, regalloc::kMostEdgeVisits / 1'000'000);
  } else if (job.allocation.yielded == regalloc::Yield::Stuck) {
    job.context.remark(job.lir.line, "allocated by linear scan: colouring found no register for an instruction");
  }
}

Ending allocateRegisters(Job& job) {
  const std::vector<Reg> registers = registersFor(job);
  regalloc::Attempt attempt =
      regalloc::allocate(job.lir, {registers, calleeSavedFor(job), job.options().allocator, job.byHand, job.record});
  job.culprit = attempt.culprit;
  if (!attempt.allocation)
    return Failure{fmt::format("as compiled, {} has {}", inQuotes(job.source().name), attempt.allocation.error())};
  job.allocation = std::move(*attempt.allocation);
  remarkOnYield(job);
  return {};
}

Fault checkAllocation(const Job& job) {
  return regalloc::check(job.lir, job.allocation, registersFor(job), calleeSavedFor(job));
}

Ending mapFrame(Job& job) {
  Result<emit::FrameLayout> frame = emit::layOutFrame(job.lir, job.allocation.written, job.options());
  if (!frame)
    return Failure{
        fmt::format("{} needs {}; that is the option max_frame", inQuotes(job.source().name), frame.error())};
  job.frame = std::move(*frame);
  return {};
}

Ending emitCode(Job& job) {
  job.code = emit::emitCode(job.lir, job.allocation, *job.frame, job.options(), job.isDescribed);
  return {};
}

Ending recordSafepoints(Job& job) {
  job.safepoints = emit::recordSafepoints(job.lir, job.allocation, *job.frame, job.code);
  return {};
}

constexpr std::array kStages = {
    Stage{"building SSA", buildSsa, checkSsa},

    pass<opt::fold>("fold", 1, 2),                     // an operation that stays may gain a constant of its own
    pass<opt::numberValues>("value numbering", 1, 2),  // it folds again
    pass<opt::removeDeadCode>("dead code", 1, 1),
    pass<opt::inlineCalls>("inlining", 2, kAnyGrowth),  // `inline` overrides its budgets
    pass<opt::reusePureCalls>("pure calls", 2, 2),
    pass<opt::unrollFully>("full unrolling", 2, 128),  // the smallest loop, unrolled to the whole allowance
    pass<opt::promoteSlots>("slot promotion", 1, 64),  // a merge may need a phi for each part
    pass<opt::eliminateLoads>("load elimination", 2, 2),
    pass<opt::replaceScalars>("scalar replacement", 2, 64),  // a merge may need a phi for each field
    pass<opt::removeChecks>("check removal", 2, 1),
    pass<opt::rotateLoops>("rotation", 2, 4),
    pass<opt::hoistInvariants>("invariant motion", 2, 2),
    pass<opt::hoistChecks>("check hoisting", 2, 16),
    pass<opt::divideByMultiplying>("division", 2, 16),
    pass<opt::reduceStrength>("strength reduction", 2, 4),
    pass<opt::convertIfs>("if-conversion", 2, 2),
    pass<opt::unrollPartially>("partial unrolling", 2, 8),
    pass<opt::layOutBlocks>("block layout", 2, 1),
    pass<opt::extendIndices>("index extension", 2, 3),
    pass<opt::separateEarlyReturns>("early returns", 2, 1),

    Stage{"instruction selection", selectInstructions},
    Stage{"register allocation", allocateRegisters, checkAllocation},
    Stage{"frame map", mapFrame},
    Stage{"emitting", emitCode},
    Stage{"safepoint tables", recordSafepoints},
};

const Stage* stageThatRuns(Ending (*function)(Job&)) {
  return &*std::find_if(kStages.begin(), kStages.end(), [&](const Stage& stage) { return stage.run == function; });
}

/// Holds a stage to its checker and to its size contract. Gives the node size that it has left.
uint32_t checkStage(const Stage& stage, Job& job, uint32_t sizeBefore) {
  const Stopwatch::Aside timed(job.context.stopwatch(), "checks");
  // The verifier's own analyses are part of the checks.
  Stopwatch* const stopwatch = std::exchange(job.ssa.stopwatch, nullptr);
  Fault fault = stage.check != nullptr ? stage.check(job) : Fault();
  job.ssa.stopwatch = stopwatch;
  const uint32_t size = nodeSizeOf(job.ssa);
  if (!fault && !stage.keepsSizeContract(sizeBefore, size)) fault = "it has broken its size contract";
  if (fault) internalFault(fmt::format("in {}, after {}: {}", inQuotes(job.source().name), stage.name, *fault));
  return size;
}

}  // namespace

Stages allStages() { return kStages; }
Stages building() { return {kStages.data(), stageThatRuns(buildSsa) + 1}; }
Stages passes() { return {stageThatRuns(buildSsa) + 1, stageThatRuns(selectInstructions)}; }
Stages backEnd() { return {stageThatRuns(selectInstructions), kStages.data() + kStages.size()}; }

Ending run(Job& job, Stages stages, const Supervision& supervision) {
  uint32_t size = supervision.checks ? nodeSizeOf(job.ssa) : 0;
  for (const Stage& stage : stages) {
    if (!stage.runsUnder(job.options())) continue;
    Stopwatch::begin(job.context.stopwatch(), stage.name, job.id);
    job.context.remarkTo(supervision.remarks, stage.name);
    if (Ending failure = stage.run(job)) return failure;
    if (supervision.checks) size = checkStage(stage, job, size);
    if (supervision.afterEach) supervision.afterEach(stage);
  }
  return {};
}

}  // namespace spillway::pipeline
