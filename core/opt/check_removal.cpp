#include <optional>

#include "core/opt/null_facts.h"
#include "core/opt/passes.h"
#include "core/opt/range_prover.h"

namespace spillway::opt {
namespace {

using ssa::BlockId;
using ssa::ValueId;

bool checksBounds(const ssa::Instruction& instruction) {
  return instruction.checksBounds || instruction.op == Op::CheckIndex;
}

bool isInBounds(ssa::Function& function, ValueId access, RangeProver& prover, RangeProver::Place place) {
  const Op op = function.opOf(access);
  if (op == Op::NewArray) return prover.isNotNegative(function.operand(access, 0), place);
  if (op == Op::CheckIndex) {
    const ValueId index = function.operand(access, 0);
    return prover.proves({index}, 1, {function.operand(access, 1)}, place) && prover.isNotNegative(index, place);
  }
  const int64_t count = function.elementCountOf(access);
  if (op == Op::Load || op == Op::Store) {
    const ValueId index = function.operand(access, 0);
    return prover.proves({index}, count - function.arrayLengthOf(access), {}, place) &&
           prover.isNotNegative(index, place);
  }
  const ValueId index = function.operand(access, 1);
  return prover.proves({index}, count, {function.operand(access, 0), true}, place) &&
         prover.isNotNegative(index, place);
}

}  // namespace

// A check that goes was implied by what dominates it, so what it told later checks is still true.
void removeChecks(ssa::Function& function, Context& context) {
  bool hasNullChecks = false;
  bool hasBoundsChecks = false;
  function.forEachInstruction([&](BlockId, ValueId value) {
    hasNullChecks = hasNullChecks || function.values[value].checksNull;
    hasBoundsChecks = hasBoundsChecks || checksBounds(function.values[value]);
  });
  if (!hasNullChecks && !hasBoundsChecks) return;

  const ssa::Dominators dominators(function);
  const NullFacts nulls(function, dominators);
  std::optional<RangeProver> prover;
  if (hasBoundsChecks) prover.emplace(function, dominators);
  IdMap<ValueId, bool> isNeedless(function.values.size());
  for (const BlockId block : function.blocks.ids()) {
    const ssa::ValueList& code = function.blocks[block].code;
    for (size_t i = 0; i < code.size(); ++i) {
      ssa::Instruction& access = function.values[code[i]];
      const Line line = function.origins[code[i]].line;
      if (access.checksNull && nulls.isNotNull(function.operand(code[i], 0), block, i)) {
        access.checksNull = false;
        context.remark(line, "null check removed: it cannot be null here");
      }
      if (checksBounds(access) && isInBounds(function, code[i], *prover, {block, i})) {
        access.checksBounds = false;
        isNeedless[code[i]] = access.op == Op::CheckIndex;
        context.remark(line, "{} check removed: it is proven in range",
                       access.op == Op::NewArray ? "length" : "bounds");
      }
    }
  }
  function.removeIf([&](ValueId value) -> bool { return isNeedless[value]; });
  tidy(function, {removeDeadCode});
}

}  // namespace spillway::opt
