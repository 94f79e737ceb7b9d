#include <map>
#include <vector>

#include "core/opt/passes.h"
#include "core/ssa/dominators.h"
#include "core/ssa/replacements.h"

namespace spillway::opt {

using ssa::BlockId;
using ssa::ValueId;

// Whatever the earlier call might have done instead of returning, it has not. Unused calls stay, since they may trap or
// never end.
void reusePureCalls(ssa::Function& function, Context& context) {
  const auto isPureCall = [&](ValueId value) {
    return function.opOf(value) == Op::Call && !context.effects()[function.values[value].callee()].isImpure;
  };
  size_t count = 0;
  function.forEachInstruction([&](BlockId, ValueId value) { count += isPureCall(value) ? 1 : 0; });
  if (count < 2) return;

  const ssa::Dominators dominators(function);
  ssa::Replacements replacements(function);
  std::map<std::pair<FunctionId, std::vector<ValueId>>, std::pair<ValueId, BlockId>> latest;
  for (const BlockId block : dominators.preorder()) {
    for (const ValueId call : function.blocks[block].code) {
      if (!isPureCall(call)) continue;
      replacements.resolveOperandsOf(call);
      const std::span<const ValueId> arguments = function.inputsOf(call);
      const FunctionId callee = function.values[call].callee();
      const auto [entry, isNew] = latest.try_emplace({callee, {arguments.begin(), arguments.end()}}, call, block);
      if (isNew || !dominators.dominates(entry->second.second, block)) {
        entry->second = {call, block};
        continue;
      }
      replacements.replace(call, entry->second.first);
      context.remark(function.origins[call].line, "call of {} removed: an earlier one has its result",
                     context.program().functions[callee].name);
    }
  }
  if (replacements.apply()) tidy(function);
}

}  // namespace spillway::opt
