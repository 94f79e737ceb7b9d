#include "core/opt/context.h"

#include "core/opt/passes.h"
#include "core/ssa/builder.h"

namespace spillway::opt {

ssa::Function Context::build(FunctionId function) {
  if (program_.options.opt < 2) return ssa::build(program_, function);
  return ssa::build(program_, function, [&](FunctionId callee) {
    return effects()[callee].resumes && program_.functions[callee].inlining != source::Inlining::Never;
  });
}

const EffectsTable& Context::effects() {
  if (!effects_) effects_ = findEffects(program_);
  return *effects_;
}

const InlineBody& Context::bodyOf(FunctionId function) {
  const auto [entry, isNew] = bodies_.try_emplace(function);
  InlineBody& body = entry->second;
  if (!isNew) return body;
  constexpr size_t kFewStatements = 64;
  if (program_.functions[function].statements.size() <= kFewStatements) smallBodies_.push_back(function);
  body.function = build(function);
  tidy(body.function);
  body.size = nodeSizeOf(body.function);
  for (const ssa::Variable& variable : body.function.variables)
    body.hasSlot = body.hasSlot || variable.arrayLength.has_value();
  return body;
}

void Context::forgetSmallBodies() {
  constexpr size_t kMostKept = 256;
  if (smallBodies_.size() <= kMostKept) return;
  for (const FunctionId function : std::exchange(smallBodies_, {})) bodies_.erase(function);
}

}  // namespace spillway::opt
