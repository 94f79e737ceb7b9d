#include "core/opt/effects.h"

#include <vector>

#include "core/program/live_variables.h"

namespace spillway::opt {
namespace {

constexpr MemorySet bit(uint32_t number) { return MemorySet{1} << number; }

constexpr MemorySet fieldMemory(Type type, uint64_t offset) {
  return bit((13 * static_cast<uint32_t>(type) + static_cast<uint32_t>(offset) / 4) % 44);
}
constexpr MemorySet elementMemory(Type array) {
  return bit(44 + (static_cast<uint32_t>(innermostOf(array)) + 6 * dimensionsOf(array)) % 12);
}
constexpr MemorySet frameMemory(VariableId variable) { return bit(56 + indexOf(variable) % 7); }
constexpr MemorySet kMarkWords = bit(63);

Effects effectsOf(const program::Statement& statement, const program::Function& function) {
  const std::span<const program::Operand> operands = function.operandsOf(statement);
  Effects effects = {.resumes = mayResumeAt(statement), .throws = statement.op == Op::Throw};
  const bool isArrayAccess = statement.op == Op::Load || statement.op == Op::Store;
  const bool reachesHeap = isArrayAccess && !function.isStackArray(operands[0]);
  effects.isImpure =
      reachesHeap || isManaged(statement.op) || effects.resumes || effects.throws || statement.op == Op::Print;
  if (statement.op == Op::Set) effects.writes = fieldMemory(operands[0].type, operands[1].bits);
  if (statement.op == Op::Store && reachesHeap) effects.writes = elementMemory(operands[0].type);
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
      if (!isArithmetic(statement.op)) absorb(table[id], effectsOf(statement, program.functions[id]));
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

MemorySet memoryOf(const ssa::Function& function, ssa::ValueId access) {
  switch (function.opOf(access)) {
    case Op::Get:
    case Op::Set:
      return fieldMemory(function.typeOf(function.operand(access, 0)), function.values[access].detail);
    case Op::LoadElement:
    case Op::StoreElement:
      return elementMemory(function.typeOf(function.operand(access, 0)));
    case Op::Len:
      return 0;
    case Op::Lock:
    case Op::Unlock:
    case Op::Locked:
      return kMarkWords;
    default:
      return frameMemory(function.values[access].frameVariable());
  }
}

// A call that returns has released the locks that it took.
MemorySet writesOf(const ssa::Function& function, ssa::ValueId value, const EffectsTable& effects) {
  const Op op = function.opOf(value);
  if (op == Op::Call) return effects[function.values[value].callee()].writes;
  return writesMemory(op) ? memoryOf(function, value) : 0;
}

}  // namespace spillway::opt
