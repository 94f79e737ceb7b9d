#include "core/opt/effects.h"

#include <utility>
#include <vector>

#include "core/program/live_variables.h"

namespace spillway::opt {
namespace {

Effects effectsOf(const program::Statement& statement, const program::Function& function,
                  const program::Program& program) {
  const Op op = statement.op;
  const bool isArrayAccess = op == Op::Load || op == Op::Store;
  const bool reachesHeap = isArrayAccess && !function.isStackArray(function.operandsOf(statement)[0]);
  Effects effects = {.writes = setOf(heapPlaceWrittenBy(statement, function, program)),
                     .resumes = mayResumeAt(statement),
                     .throws = op == Op::Throw};
  effects.isImpure = usesRawMemory(op) || op == Op::CallAt || op == Op::Tail || reachesHeap || isManaged(op) ||
                     effects.resumes || effects.throws || op == Op::Print;
  if (op == Op::CallAt || op == Op::Tail) effects = {~MemorySet{0}, true, true, true};
  return effects;
}

/// Says whether `effects` has grown.
bool absorb(Effects& effects, const Effects& more) {
  const Effects both = {effects.writes | more.writes, effects.isImpure || more.isImpure,
                        effects.resumes || more.resumes, effects.throws || more.throws};
  return std::exchange(effects, both) != both;
}

}  // namespace

EffectsTable findEffects(const program::Program& program) {
  EffectsTable table(program.functions.size());
  Grouped<FunctionId, FunctionId>::Entries calls;
  std::vector<FunctionId> pending;
  for (const FunctionId id : program.functions.ids()) {
    for (const program::Statement& statement : program.functions[id].statements) {
      if (statement.op == Op::Call) calls.emplace_back(statement.callee, id);
      if (!isArithmetic(statement.op)) absorb(table[id], effectsOf(statement, program.functions[id], program));
    }
    pending.push_back(id);
  }

  const Grouped<FunctionId, FunctionId> callers(program.functions.size(), calls);
  while (!pending.empty()) {
    const FunctionId callee = pending.back();
    pending.pop_back();
    for (const FunctionId caller : callers[callee]) {
      if (absorb(table[caller], table[callee])) pending.push_back(caller);
    }
  }
  return table;
}

}  // namespace spillway::opt
