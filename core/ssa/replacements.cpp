#include "core/ssa/replacements.h"

#include <algorithm>

namespace spillway::ssa {
namespace {

// A phi that is left over costs a move and nothing else, so a contrived nest need not be followed to its end.
constexpr int kMaxSweeps = 16;

ValueId soleOperandOf(ValueId phi, const Function& function, Replacements& replacements) {
  ValueId sole = kNo<ValueId>;
  for (const ValueId unresolved : function.operandsOf(phi)) {
    const ValueId operand = replacements.resolve(unresolved);
    if (operand == phi || operand == sole) continue;
    if (sole != kNo<ValueId>) return kNo<ValueId>;
    sole = operand;
  }
  return sole;
}

}  // namespace

void Replacements::replace(ValueId value, ValueId with) {
  replacement_[value] = with;
  any_ = true;
}

ValueId Replacements::follow(ValueId value) {
  ValueId last = value;
  while (isReplaced(last)) last = replacement_[last];
  while (value != last) value = std::exchange(replacement_[value], last);
  return last;
}

bool Replacements::apply() {
  if (!any_) return false;
  function_.removeIf([&](ValueId value) { return isReplaced(value); });
  function_.forEachInstruction([&](BlockId, ValueId value) { resolveOperandsOf(value); });
  for (Binding& binding : function_.trails.bindings) binding.value = resolve(binding.value);
  return true;
}

bool removeRedundantPhis(Function& function) {
  Replacements replacements(function);
  std::vector<ValueId> phis;
  for (const Block& block : function.blocks) phis.insert(phis.end(), block.phis.begin(), block.phis.end());
  const auto replaceIfRedundant = [&](ValueId phi) {
    const ValueId sole = soleOperandOf(phi, function, replacements);
    if (sole != kNo<ValueId>) replacements.replace(phi, sole);
    return sole != kNo<ValueId>;
  };
  // An inner loop's phi frees the outer one's before it, and a loop's frees a merge's after it: so sweep both ways.
  for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
    std::reverse(phis.begin(), phis.end());
    if (std::erase_if(phis, replaceIfRedundant) == 0) break;
  }
  return replacements.apply();
}

}  // namespace spillway::ssa
