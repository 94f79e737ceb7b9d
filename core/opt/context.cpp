#include "core/opt/context.h"

#include <algorithm>
#include <utility>

#include "core/base/limits.h"
#include "core/meta/passes.h"
#include "core/opt/bulk.h"
#include "core/opt/passes.h"
#include "core/program/costs.h"
#include "core/ssa/builder.h"

namespace spillway::opt {

Context::Context(const program::Program& program, const Options& options, uint64_t inliningReserve)
    : program_(program),
      options_(options),
      inliningReserve_(inliningReserve),
      phiInputsLeft_(limits::kPhiInputs(program::countInstructions(program))),
      wasBuilt_(program.functions.size()) {}

Result<ssa::Function> Context::build(FunctionId function) {
  const ssa::InlinedCallees inlined = [&](FunctionId callee) {
    if (options_.opt < 2) return false;
    // Any function may turn out to be what a pointer leads to.
    if (callee == kNo<FunctionId>) return effects()[function].resumes;
    return effects()[callee].resumes && program_.functions[callee].inlining != program::Inlining::Never;
  };
  // A function counts once, however often it is built, and not at all if it is refused.
  uint64_t left = wasBuilt_[function] ? UINT64_MAX : phiInputsLeft_;
  std::optional<ssa::Function> built = ssa::build(program_, options_, function, left, inlined, keepsTrails_);
  if (!built) {
    return Failure{
        fmt::format("{} takes the program past the limit of {} million phi inputs, plus {} for each instruction",
                    inQuotes(program_.functions[function].name), limits::kPhiInputs.least / 1'000'000,
                    limits::kPhiInputs.perInstruction)};
  }
  if (!wasBuilt_[function]) phiInputsLeft_ = left;
  wasBuilt_[function] = true;
  built->stopwatch = stopwatch_;
  return std::move(*built);
}

const EffectsTable& Context::effects() {
  if (effects_) return *effects_;
  const Stopwatch::Aside timed(stopwatch_, "effects");
  return effects_.emplace(program_);
}

MemorySet Context::writesOf(const ssa::Function& function, ssa::ValueId value) {
  const ssa::Instruction& instruction = function.values[value];
  if (isCall(instruction.op)) return effects().of(value, function).writes;
  return writesMemory(instruction.op) ? setOf(placeOf(value, function, program_)) : 0;
}

const std::optional<InlineBody>& Context::bodyOf(FunctionId function) {
  const auto [entry, isNew] = bodies_.try_emplace(function);
  if (!isNew) return entry->second;
  constexpr size_t kFewStatements = 64;
  if (program_.functions[function].statements.size() <= kFewStatements) smallBodies_.push_back(function);
  if (Result<ssa::Function> built = build(function)) {
    tidy(*built);
    // The remarks on a function are made when it is compiled for itself.
    std::vector<Remark>* const remarks = std::exchange(remarks_, nullptr);
    if ((options_.skip & skipBitOf("slot promotion")) == 0) promoteSlots(*built, *this);
    remarks_ = remarks;
    entry->second = measure(std::move(*built));
  }
  return entry->second;
}

InlineBody Context::measure(ssa::Function function) {
  InlineBody body = {.size = nodeSizeOf(function), .bulk = bulkOf(function)};
  function.forEachInstruction([&](ssa::BlockId, ssa::ValueId value) {
    if (isSafepoint(function.opOf(value))) ++body.safepointCount;
  });
  body.hasSlot = std::any_of(function.variables.begin(), function.variables.end(),
                             [](const ssa::Variable& variable) { return variable.arrayLength.has_value(); });
  body.function = std::move(function);
  return body;
}

void Context::forgetSmallBodies() {
  constexpr size_t kMostKept = 256;
  if (smallBodies_.size() <= kMostKept) return;
  for (const FunctionId function : std::exchange(smallBodies_, {})) bodies_.erase(function);
}

}  // namespace spillway::opt
